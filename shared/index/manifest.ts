import type { ByteRange } from "../ports/blobs.ts";
import type { TaskKind } from "../work/task.ts";

export interface SegmentInfo {
  /** Holds the positions, the vocabulary and the head. It also names the segment. */
  blob: string;
  /** The columns and the directory of blocks and chunks: all that a reader needs before its first query. */
  head: ByteRange;
  vocabulary: ByteRange;
  /** The blob of a newer static rank column than the head's. */
  ranks?: string;
  vectors?: { blob: string; model: string };
  /** False once every page that the model can read has a vector. */
  awaitsVectors?: boolean;
  /** False once it has no document that format 1 stored. */
  awaitsReading?: boolean;
  /** Absent in format 1. */
  format?: 2;
  documents: number;
  live: number;
  bytes: number;
}

/** A topic's live index. It is the state of the index task, so a new index goes live by one conditional write. */
export interface Manifest {
  segments: SegmentInfo[];
  /** The last sequence number applied from each source, so that a batch published twice counts once. */
  applied: Record<string, number>;
  /** Blobs that left the index, kept until readers have moved on. */
  retired: { blob: string; at: number }[];
}

export const EMPTY_MANIFEST: Manifest = { segments: [], applied: {}, retired: [] };

/** Its id is the topic's. */
export const INDEX: TaskKind = { kind: "index.writer", queue: "index" };
/** Its id is the topic's. */
export const BACKFILL: TaskKind = { kind: "index.backfill", queue: "index" };

export const lacksVectors = ({ vectors, awaitsVectors = true }: SegmentInfo, model: string): boolean =>
  awaitsVectors || (vectors !== undefined && vectors.model !== model);

export const liveDocuments = ({ segments }: Manifest): number => segments.reduce((sum, { live }) => sum + live, 0);

export const blobsOf = (segments: SegmentInfo[]): string[] =>
  segments.flatMap(({ blob, ranks, vectors }) => [blob, ranks ?? [], vectors?.blob ?? []].flat());
