import type { ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";
import { nameFrom } from "../ui/format.ts";

export type Listing = ReplyOf<"GET /api/watches">;

export type WatchRow = Listing["watches"][number];
export type Watch = ReplyOf<"GET /api/watches/{watch}">;

export async function listAllWatches(signal?: AbortSignal): Promise<Listing> {
  const watches: WatchRow[] = [];
  for (let after: string | undefined; ; ) {
    const page: Listing = await api("GET /api/watches", { query: { after }, signal });
    watches.push(...page.watches);
    after = page.next;
    if (!after) return { ...page, watches };
  }
}

/** Watches the text of each page that has no watch yet, under a name that no other has. */
export async function watchPages(urls: string[]): Promise<void> {
  const { watches } = await listAllWatches();
  const names = new Set(watches.map(({ name }) => name));
  const watched = new Set(watches.map(({ url }) => url));
  const body = urls
    .filter((url) => !watched.has(url))
    .map((url) => {
      const stem = nameFrom(url).slice(0, 58);
      let name = stem;
      for (let number = 2; names.has(name); number++) name = `${stem}-${number}`;
      names.add(name);
      return { name, url, ignore: [], rules: [], notify: [] };
    });
  if (body.length > 0) await api("POST /api/watches", { query: { revision: "new" }, body });
}
