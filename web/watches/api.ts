import type { ReplyOf } from "../../shared/api/types.ts";
import { api } from "../api/client.ts";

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
