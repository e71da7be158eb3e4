import type { BodyOf, ReplyOf } from "../../shared/api/types.ts";
import { urlsIn } from "../../shared/text/addresses.ts";
import { headerLines, headersIn } from "../ui/headers.ts";

export type Topic = ReplyOf<"GET /api/topics/{topic}">;
type Definition = Topic["definition"];

export const isChanging = ({ crawl }: Topic): boolean => crawl.status === "running" || crawl.busy || crawl.backfilling;

export const LISTS = ["defining", "positive", "negative"] as const;
export type ListName = (typeof LISTS)[number];
export type Terms = Pick<Definition, ListName>;

/** A definition as its form holds it. Settings that the form does not show pass through unchanged. */
export interface TopicDraft extends Terms, Partial<Omit<Definition, ListName | "seeds" | "crawl">> {
  name: string;
  senses: Definition["senses"];
  seeds: string;
  crawl: Partial<Record<keyof Definition["crawl"], string | boolean>>;
}

export const BLANK_TOPIC: TopicDraft = {
  name: "",
  defining: [],
  positive: [],
  negative: [],
  senses: {},
  seeds: "",
  crawl: {},
};

export function draftOf({ seeds, crawl, senses, ...rest }: Definition): TopicDraft {
  // A file may give a term's senses under another letter case than its list does.
  const spellings = new Map(termsOf(rest).map((term) => [term.toLowerCase(), term]));
  const respelled = Object.entries(senses).map(([term, chosen]) => [spellings.get(term.toLowerCase()) ?? term, chosen]);
  const settings = { ...crawl, headers: headerLines(crawl.headers), languages: crawl.languages?.join(", ") };
  const typed = Object.entries(settings).map(([key, value]) => [
    key,
    Array.isArray(value) ? value.join("\n") : typeof value === "number" ? String(value) : value,
  ]);
  return { ...rest, senses: Object.fromEntries(respelled), seeds: seeds.join("\n"), crawl: Object.fromEntries(typed) };
}

export const termsOf = (terms: Terms): string[] => LISTS.flatMap((list) => terms[list]);

/** The server reads what was typed, and names the field that it cannot take. */
export function definitionOf(draft: TopicDraft): BodyOf<"POST /api/topics"> {
  const { threshold, ...crawl } = Object.fromEntries(Object.entries(draft.crawl).filter(([, value]) => value !== ""));
  const level = Number(String(threshold).replace(",", "."));
  return {
    ...draft,
    refresh: draft.refresh || undefined,
    senses: Object.fromEntries(Object.entries(draft.senses).filter(([, chosen]) => chosen.length > 0)),
    seeds: urlsIn(draft.seeds),
    crawl: {
      ...crawl,
      headers: headersIn(String(draft.crawl.headers ?? "")),
      threshold: Number.isNaN(level) ? (threshold as undefined) : level,
    },
  };
}

/** A term is in one list at most. With no `list` it is taken out of them all. */
export function placeTerm(terms: Terms, term: string, list?: ListName, place = Number.POSITIVE_INFINITY): Terms {
  const rebuilt = (name: ListName): string[] => {
    const others = terms[name].filter((other) => other.toLowerCase() !== term.toLowerCase());
    return name === list ? others.toSpliced(Math.max(0, place), 0, term) : others;
  };
  return { defining: rebuilt("defining"), positive: rebuilt("positive"), negative: rebuilt("negative") };
}
