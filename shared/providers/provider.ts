import type { Response } from "../fetch/transport.ts";

export interface WebResult {
  url: string;
  title: string;
  snippet: string;
}

export type Searched =
  | { kind: "results"; results: WebResult[]; more: boolean }
  /** `after` is a time. `unasked`: its host's turn had not come. `limited`: it wants to be asked less often. */
  | { kind: "retry"; after: number; reason: string; cause?: "unasked" | "limited" }
  | { kind: "failed"; reason: string };

/** A reply that holds no results. With `waitMs`, asking again later may help. */
export interface Trouble {
  reason: string;
  waitMs?: number;
}

export interface ProviderRequest {
  /** Below the provider's base URL. */
  path: string;
  parameters: Record<string, string | number>;
  headers?: Record<string, string>;
}

/** How one search service spells its requests and replies. */
export interface Provider {
  label: string;
  defaultUrl?: string;
  needsKey?: boolean;
  longestQuery: { characters: number; words: number };
  /** Pages count from 0. Undefined for a page past the last that the service gives. */
  request(query: string, page: number, key: string): ProviderRequest | undefined;
  /** Throws for a reply that is not this service's. */
  read(reply: unknown, baseUrl: string): { results: WebResult[]; more: boolean } | Trouble;
  /** What an HTTP error means, where the service gives it a meaning of its own. */
  explain?(response: Response): Trouble | undefined;
  /** Asks for the pages elsewhere that some of its results cite. */
  citations?: { request(results: WebResult[]): ProviderRequest; read(reply: unknown): WebResult[] };
}

export function fits({ longestQuery }: Provider, query: string): boolean {
  return query.length <= longestQuery.characters && query.split(/\s+/).length <= longestQuery.words;
}
