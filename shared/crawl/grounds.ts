import { findDocument } from "../index/reader.ts";
import type { Platform } from "../ports/platform.ts";
import { normaliseUrl } from "../text/url.ts";
import type { Example } from "../topic/classifier.ts";
import { FOR_RANKING, relevance } from "../topic/relevance.ts";
import { type Classification, type Criteria, classify } from "./lane/classification.ts";
import { scoreOf, type UrlRecord } from "./lane/events.ts";
import { type Description, describeCopy } from "./visit/describe.ts";

/** What the verdict on a page rests on. */
export interface Grounds extends Description {
  decidedBy: Classification["by"];
  relevance: number;
  threshold: number;
  /** The example seed or the marked page that it is most like. */
  nearest?: { url?: string; title: string; kind: Example["kind"]; onTopic: boolean };
  /** The same for a reader. */
  inWords: { label: string; text: string }[];
}

const DECIDED: Record<Grounds["decidedBy"], string> = {
  mark: " Your mark decides.",
  seed: " It is a seed, and so an example of the topic.",
  "defining-term": " It holds a defining term, which admits a page at any score.",
  score: "",
};

function termInWords({ term, list, count, contradicted }: Grounds["terms"][number]): string {
  const notes = [list !== "positive" && list, contradicted && "in another sense"].filter(Boolean);
  return `${term} ×${count}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

function exampleInWords({ title, url, kind, onTopic }: NonNullable<Grounds["nearest"]>): string {
  return `${title || url || "An added document"} (${kind === "seed" ? "a seed" : `marked ${onTopic ? "on" : "off"} topic`})`;
}

function inWords({ relevance, threshold, decidedBy, terms, nearest }: Omit<Grounds, "inWords">): Grounds["inWords"] {
  return [
    { label: "Score", text: `${relevance}; the threshold is ${threshold}.${DECIDED[decidedBy]}` },
    { label: "Terms", text: terms.map(termInWords).join(", ") || "None of the topic's terms" },
    ...(nearest ? [{ label: "Most like", text: exampleInWords(nearest) }] : []),
  ];
}

/** As it was when the verdict was made. */
export function storedRelevance({ lane }: Criteria, record: UrlRecord): number {
  return relevance(lane.factorsOf(record, { score: scoreOf(record.visit!.page!), defined: false }), FOR_RANKING);
}

/** For a URL whose page was read. */
export async function groundsOf(platform: Platform, criteria: Criteria, record: UrlRecord): Promise<Grounds> {
  const { topic, scoring, classifier } = criteria;
  const page = record.visit!.page!;
  const { by, relevance: given } = classify(criteria, record, page);
  const isGiven = by === "mark" || by === "seed";
  const example = isGiven ? undefined : classifier.nearestTo(page);
  const named = example && (scoring.marks.get(example.id) ?? (await findDocument(platform, topic.id, example.id)));
  const grounds = {
    ...(await describeCopy(platform, scoring.profile.terms, record.url, page.copy)),
    decidedBy: by,
    relevance: isGiven ? given : Number(storedRelevance(criteria, record).toFixed(3)),
    threshold: topic.crawl.threshold,
    nearest: example && {
      url: normaliseUrl(example.id),
      title: named?.title ?? "",
      kind: example.kind,
      onTopic: example.onTopic,
    },
  };
  return { ...grounds, inWords: inWords(grounds) };
}
