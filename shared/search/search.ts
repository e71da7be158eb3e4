import { openIndex } from "../index/reader.ts";
import type { Platform } from "../ports/platform.ts";
import { areNearDuplicates } from "../text/fingerprint.ts";
import type { Topic } from "../topic/definition.ts";
import type { Clause } from "./query.ts";
import { type Match, rank } from "./rank.ts";
import { type Snippet, snippetOf } from "./snippet.ts";

export interface Hit extends Snippet {
  id: string;
  url: string | null;
  title: string;
  published: string | null;
  score: number;
}

export interface Results {
  total: number;
  hits: Hit[];
}

const printOf = ({ segment, row }: Match): Int32Array => segment.columns.fingerprint.subarray(row * 4, row * 4 + 4);

export async function search(
  platform: Platform,
  topic: Topic,
  clauses: Clause[],
  { limit, offset }: { limit: number; offset: number },
): Promise<Results> {
  const matches = await rank(await openIndex(platform, topic.id), clauses);
  // Near-duplicates are all indexed and give one result here, so the words in which they differ can be found.
  const distinct: Match[] = [];
  let total = matches.length;
  for (const match of matches) {
    if (distinct.length > offset + limit) break;
    if (distinct.some((better) => areNearDuplicates(printOf(better), printOf(match)))) total--;
    else distinct.push(match);
  }
  const terms = new Set(clauses.flatMap((clause) => (clause.need === "excluded" ? [] : clause.terms)));
  const hits = distinct.slice(offset, offset + limit).map(async ({ segment, row, score }): Promise<Hit> => {
    const { id, url = null, title, text, published = null } = await segment.document(row);
    return { id, url, title, ...snippetOf(text, terms), published, score };
  });
  return { total, hits: await Promise.all(hits) };
}
