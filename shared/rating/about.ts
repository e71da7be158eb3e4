import type { Platform } from "../ports/platform.ts";
import { querySchema } from "./query.ts";
import { rateSources } from "./rate.ts";

/** What a text may be about. */
export interface Interest {
  subjects: string[];
  description?: string;
  unwanted: string[];
  senses?: Record<string, string[]>;
}

export async function judgeTexts(
  platform: Platform,
  interests: Interest[],
  texts: { title: string; text: string }[],
): Promise<{ kept: boolean[][]; caveat?: string }> {
  const sources = texts.map(({ title, text }) => ({ kind: "record" as const, id: "", title, text }));
  const kept: boolean[][] = [];
  for (const { subjects } of interests) {
    const query = querySchema.parse({ query: subjects.slice(0, 8).join(" ") });
    kept.push((await rateSources(platform, query, sources)).map(({ relevant }) => relevant));
  }
  return { kept, caveat: "judged by words" };
}
