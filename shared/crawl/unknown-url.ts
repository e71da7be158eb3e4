import { findDocument } from "../index/reader.ts";
import type { Platform } from "../ports/platform.ts";
import { normaliseUrl } from "../text/url.ts";
import type { Topic } from "../topic/definition.ts";
import { NOT_A_PAGE } from "./visit/link-policy.ts";

/** An address, then the others that results would show alike: with either scheme, "www." or not, a final slash or not. */
export function spellingsOf(url: string): string[] {
  const bare = url.replace(/^https?:\/\/(www\.)?/, "").replace(/\/$/, "");
  const others = ["https://", "http://", "https://www.", "http://www."].flatMap((start) =>
    ["", "/"].flatMap((end) => normaliseUrl(start + bare + end) ?? []),
  );
  return [...new Set([url, ...others])];
}

/** Why a crawl has no record of an address, where the reason is not simply that no link led to it. */
export async function whyUnknown(
  platform: Platform,
  topic: Topic,
  spellings: string[],
): Promise<{ outcome: "indexed" | "waiting" | "content-type"; explanation: string } | undefined> {
  for (const url of spellings) {
    if (await findDocument(platform, topic.id, url))
      return { outcome: "indexed", explanation: "It was added to the topic as it is, and can be found." };
  }
  if (topic.seeds.some((seed) => spellings.includes(normaliseUrl(seed) ?? seed)))
    return { outcome: "waiting", explanation: "It is a seed, and will be fetched when the crawl next runs." };
  const ending = NOT_A_PAGE.exec(spellings[0]!)?.[0];
  if (ending)
    return { outcome: "content-type", explanation: `It is not a page: links to ${ending} files are not followed.` };
  return undefined;
}
