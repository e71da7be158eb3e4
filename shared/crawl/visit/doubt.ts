import { hashText } from "../../text/hash.ts";
import type { Hold, UrlRecord } from "../lane/events.ts";
import { hasLivePage } from "../lane/lane.ts";
import type { CrawlSession } from "../session/session.ts";
import type { Analysed } from "./analyse.ts";
import type { Answer } from "./answer.ts";
import { analyseCopy } from "./reading.ts";
import { areAlike, type Symptom, sketchOf } from "./symptom.ts";

export type Doubt = Pick<Hold, "symptom" | "reason">;

/** What a page looks like as a symptom, unless it is the page that was stored for the URL, edited or not. */
async function otherPage(
  session: CrawlSession,
  { url, depth, visit }: UrlRecord,
  analysed: Analysed,
): Promise<Omit<Symptom, "kind"> | undefined> {
  const { title, digest } = analysed;
  const before = visit?.page;
  const hadOwnTitle = before !== undefined && (await session.lane.census.isOwnTitle(before.title));
  const isRetitled = hadOwnTitle && before.title !== title;
  // A home page is often titled with the site's name alone, and so is its maintenance page.
  const isHome = depth === 0 || new URL(url).pathname === "/";
  if (before?.digest === digest || (hadOwnTitle && !isRetitled && !isHome)) return undefined;
  const sketchOfPage = ({ content }: Analysed): number[] => sketchOf(url, `${content.title} ${content.text}`);
  const sketch = sketchOfPage(analysed);
  const stored = before && (await analyseCopy(session, url, before.copy));
  const old = stored?.kind === "page" ? sketchOfPage(stored) : undefined;
  if (old && areAlike(old, sketch)) return isRetitled ? { title, digest, sketch } : undefined;
  const replaces = old && before?.title !== title ? hashText(`${before?.title} ${old}`) : undefined;
  return { title, digest, sketch, replaces };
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
    const other = await otherPage(session, record, end);
    return other && { symptom: { kind, ...other }, reason: to ? `it leads to ${to}` : "it shows another page" };
  }
  if (to) {
    const { origin, pathname } = new URL(to);
    const place = pathname.replace(new URL(url).pathname.replace(/\/$/, ""), "").replace(/\/$/, "");
    return { symptom: wordless(origin + place), reason: `it leads to ${to}` };
  }
  const isLoss =
    answer.kind === "missing" || (answer.kind === "refused" && ["content-type", "size-limit"].includes(answer.by));
  if (!isLoss || !hasLivePage(record)) return undefined;
  return { symptom: wordless(`${kind} ${answer.kind}`), reason: answer.reason };
}
