import * as z from "zod";
import { loginSettings } from "../fetch/login-settings.ts";
import { proxySchema } from "../fetch/proxy.ts";
import { renderSchema } from "../fetch/render-setting.ts";
import { isEncoding } from "../text/decode.ts";
import { HOUR, parseDuration } from "../text/duration.ts";
import {
  choiceSchema,
  flagSchema,
  listSchema,
  nameSchema,
  settingsSchema,
  splitUrls,
  urlSchema,
} from "../text/schema.ts";
import { normaliseUrl, siteOf } from "../text/url.ts";
import { termsOf } from "../text/words.ts";
import { scopeSettings } from "./scope-settings.ts";
import { isSiteSearch } from "./site-search.ts";

export const MAX_TERMS = 1000;
export const MAX_SEEDS = 2000;

const term = z
  .string()
  .trim()
  .max(120)
  .refine((text) => termsOf(text).length > 0, { error: (issue) => `"${issue.input}" has no word in it` });
const terms = listSchema(term, MAX_TERMS);

const count = z.preprocess(
  (value) => (typeof value === "string" ? Number(value.replace(/[\s_]|,(?=\d{3}\b)/g, "")) : value),
  z.number("must be a whole number").int().min(0),
) as unknown as z.ZodType<number, number>;

const refresh = z
  .string()
  .trim()
  .toLowerCase()
  .refine(
    (text) => text === "never" || (parseDuration(text) ?? 0) >= HOUR,
    "must be never, or a time from 1h up such as 1d",
  );

export const topicSchema = settingsSchema({
  name: nameSchema,
  title: z.string().trim().max(200).optional(),
  description: z.string().trim().max(2000).optional(),
  /** The description is only for readers: with no terms, every page in scope is on topic all the same. */
  siteSearch: flagSchema.optional(),
  /** Anyone may search it, with no token. */
  public: flagSchema.default(false),
  defining: terms,
  positive: terms,
  negative: terms,
  /** By term: WordNet sense keys or numbers, or "literal". */
  senses: z.record(z.string(), listSchema(z.string().trim(), 50)).default({}),
  seeds: listSchema(urlSchema, MAX_SEEDS, splitUrls),
  crawl: settingsSchema({
    maxPages: count.refine((pages) => pages > 0, "must be at least 1").default(5000),
    scope: choiceSchema("web", "seed-hosts").optional(),
    ...scopeSettings,
    order: choiceSchema("best-first", "breadth-first").default("best-first"),
    /** How many off-topic pages in a row are still followed. */
    overshoot: count.default(2),
    /** The least relevance of a page that is on topic. */
    threshold: z.number().min(0).max(1).default(0.2),
    /** Whether sitemaps and feeds are read. */
    sitemaps: flagSchema.default(true),
    /** For pages that cannot be read in the encoding that they declare. */
    encoding: z.string().trim().refine(isEncoding, "is not an encoding, such as windows-1251").optional(),
    render: renderSchema.optional(),
    /** What becomes of a result whose page has gone. */
    gone: choiceSchema("keep", "purge").default("keep"),
    ...loginSettings,
    proxy: proxySchema,
  }).prefault({}),
  refresh: refresh.default("1d"),
});

export type TopicDefinition = z.output<typeof topicSchema>;

export interface Topic extends TopicDefinition {
  /** Names the topic's data, so that a topic made anew under an old name starts empty. */
  id: string;
  createdAt: number;
}

/** A site search has nothing to stop it leaving its sites, so it stays on them unless told otherwise. */
export const scopeOf = (topic: TopicDefinition): "web" | "seed-hosts" =>
  topic.crawl.scope ?? (isSiteSearch(topic) ? "seed-hosts" : "web");

/** Changes whenever a stored page may have come into scope or left it. */
export function scopeKeyOf(topic: TopicDefinition): string {
  const { include = [], exclude = [], languages = [] } = topic.crawl;
  const seeds = scopeOf(topic) === "web" ? undefined : topic.seeds.flatMap((seed) => normaliseUrl(seed) ?? []);
  return JSON.stringify([seeds && [...new Set(seeds.map(siteOf))].sort(), include, exclude, languages]);
}
