import { hashText } from "../../text/hash.ts";
import type { Hold } from "../lane/events.ts";
import { hasLivePage, type UrlRecord } from "../lane/lane.ts";
import type { CrawlSession } from "../session/session.ts";
import { type Analysed, analyseCopy } from "./analyse.ts";
import type { Answer } from "./answer.ts";
import { areAlike, type Symptom, sketchOf } from "./symptom.ts";

export type Doubt = Pick<Hold, "symptom" | "reason">;

const sketchOfPage = (url: string, { content }: Analysed): number[] =>
  sketchOf(url, `${content.title} ${content.text}`);

/** Whether this is the page that was stored for the URL, edited or not. */
async function isSamePage(session: CrawlSession, record: UrlRecord, analysed: Analysed): Promise<boolean> {
  const before = record.visit?.page;
  if (!before || before.digest === analysed.digest) return before !== undefined;
  if (session.lane.isOwnTitle(before.title)) {
    if (before.title !== analysed.title) return false;
    // A home page is often titled with the site's name alone, and so is its maintenance page.
    if (record.depth > 0 && new URL(record.url).pathname !== "/") return true;
  }
  const stored = await analyseCopy(session, record.url, before.copy);
  return stored.kind === "page" && areAlike(sketchOfPage(record.url, stored), sketchOfPage(record.url, analysed));
}

/**
 * Whether an outage may be behind a URL's new answer. `end` is what its redirects end in, as far as they may be
 * followed. A failure raises no doubt, since it changes nothing.
 */
export async function doubtOf(
  session: CrawlSession,
  record: UrlRecord,
  answer: Answer,
  end: Answer,
): Promise<Doubt | undefined> {
  const { url } = record;
  const to = answer.kind === "redirect" ? answer.to : undefined;
  const isFinal = answer.kind === "redirect" ? answer.permanent : answer.kind === "missing" && "response" in answer;
  const kind = isFinal ? "final" : to ? "redirect" : "page";
  const wordless = (text: string): Symptom => ({ kind, title: hashText(text), sketch: [] });
  if (end.kind === "page") {
    if (await isSamePage(session, record, end)) return undefined;
    const symptom = { kind, title: end.title, sketch: sketchOfPage(url, end), digest: end.digest } as const;
    return { symptom, reason: to ? `it leads to ${to}` : "it shows another page" };
  }
  if (to) {
    const { origin, pathname } = new URL(to);
    return { symptom: wordless(origin + pathname.replace(new URL(url).pathname, "")), reason: `it leads to ${to}` };
  }
  const isLoss =
    answer.kind === "missing" || (answer.kind === "refused" && ["content-type", "size-limit"].includes(answer.by));
  if (!isLoss || !hasLivePage(record)) return undefined;
  return { symptom: wordless(`${kind} ${answer.kind}`), reason: answer.reason };
}
