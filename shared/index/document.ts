import type { Copy } from "../page/copy.ts";
import type { Content } from "../page/page.ts";
import type { Fingerprint } from "../text/fingerprint.ts";

export interface Document extends Content {
  /** A crawled page's URL, or the id under which a source was added. A later document replaces one with its id. */
  id: string;
  url?: string;
  /** How on topic it is, from 0 to 1. */
  relevance: number;
  /** Left out for a document that must never be taken for another's duplicate. */
  fingerprint?: Fingerprint;
  /** Marks one with a fingerprint that was added from an archive or an export, and so is in no crawl. */
  added?: true;
  copy?: Copy;
  /** Of its opening, as `packVector` gives it, where the model has read that already. Others get theirs later. */
  vector?: { model: string; packed: string };
  /** When it was first indexed, in epoch milliseconds. */
  storedAt: number;
  /** When its site was found to serve it no longer. It can still be found. */
  gone?: number;
}

/** A change to a document that is already indexed. It is ignored if there is none. */
export type Amendment = { id: string; remove: true } | { id: string; relevance: number };
