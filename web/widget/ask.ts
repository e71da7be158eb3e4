import { pathOf } from "../../shared/api/client.ts";
import type { ReplyOf } from "../../shared/api/types.ts";

export type Results = ReplyOf<"GET /api/topics/{topic}/search">;

const MOST_HITS = 8;

/** The results for what has been typed, or what to tell the visitor instead. */
export async function ask(server: URL, topic: string, q: string, signal: AbortSignal): Promise<Results | string> {
  const path = pathOf("GET /api/topics/{topic}/search", {
    params: { topic },
    query: { q, typing: true, limit: MOST_HITS },
  });
  try {
    const response = await fetch(new URL(path, server), { credentials: "omit", referrerPolicy: "no-referrer", signal });
    if (response.ok) return await response.json();
    if (response.status === 429) return "Too many searches. Press Enter in a moment to try again.";
  } catch {
    // To another origin, a private or missing topic looks like a server that is away.
    if (!signal.aborted) console.warn(`Vortal: no answer for "${topic}". Is it a public topic of ${server}?`);
  }
  return "Search is not available just now.";
}
