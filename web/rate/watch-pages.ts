import { api } from "../api/client.ts";
import { listAllWatches, type Watch, type WatchRow } from "../watches/api.ts";

export interface Watched {
  name: string;
  /** `beside`: made, since the page's other watches follow only a part of it. */
  outcome: "made" | "beside" | "already" | "paused";
}

/** The same for two spellings of an address. */
const pageOf = (url: string): string => (URL.canParse(url) ? new URL(url).href.replace(/#(?![!/]).*/, "") : url);

export const distinctPages = (urls: string[]): string[] => [...new Map(urls.map((url) => [pageOf(url), url])).values()];

/** The settings by which a watch follows less than any change to a page's text. */
const NARROWING: (keyof Watch["definition"])[] = [
  "values",
  "rules",
  "pattern",
  "css",
  "xpath",
  "json",
  "filters",
  "items",
];

async function watchesAllText({ name }: WatchRow): Promise<boolean> {
  const { definition } = await api("GET /api/watches/{watch}", { params: { watch: name } });
  return NARROWING.every((setting) => Object.keys(definition[setting] ?? {}).length === 0);
}

/** Watches the text of each page whose text has no watch yet, and says what became of each. */
export async function watchPages(urls: string[]): Promise<Watched[]> {
  const { watches } = await listAllWatches();
  const outcomes: Watched[] = [];
  const wanted: { url: string; outcome: Watched["outcome"] }[] = [];
  for (const url of distinctPages(urls)) {
    const others = watches.filter((watch) => pageOf(watch.url) === pageOf(url));
    const areWhole = await Promise.all(others.map(watchesAllText));
    const whole = others.filter((_, place) => areWhole[place]);
    const existing = whole.find(({ paused }) => !paused) ?? whole[0];
    if (existing) {
      outcomes.push({ name: existing.name, outcome: existing.paused ? "paused" : "already" });
      continue;
    }
    wanted.push({ url, outcome: others.length > 0 ? "beside" : "made" });
  }
  if (wanted.length === 0) return outcomes;
  const body = wanted.map(({ url }) => ({ name: "", url }));
  const made = await api("POST /api/watches", { query: { revision: "new" }, body });
  return [...made.watches.map(({ name }, at) => ({ name, outcome: wanted[at]!.outcome })), ...outcomes];
}
