import type { Platform } from "../ports/platform.ts";
import { hashText } from "../text/hash.ts";
import { wake } from "../work/due.ts";
import { cached, type Edition, type Load } from "./cache.ts";
import { type Columns, DELETED, Flag } from "./columns.ts";
import type { Document } from "./document.ts";
import { documentAt, ROW_BITS, rowOf } from "./document-number.ts";
import { BACKFILL, blobsOf, liveDocuments, type Manifest } from "./manifest.ts";
import { VectorSpace } from "./nearest.ts";
import { SegmentReader } from "./segment-reader.ts";
import { hasVector, vectorAt } from "./vectors.ts";

/** The same for manifests that hold the same documents in the same places. */
export const editionOf = ({ segments }: Manifest): number => hashText(blobsOf(segments).join());

const POINTER_BYTES = 8;

/** Means are rounded to steps of 2%, so that the scores worked out for old pages still hold after a few new ones come. */
const STEP = 1.02;
const stepOf = (mean: number): number => Math.round(Math.log(mean || 1) / Math.log(STEP));

/**
 * A topic's index as of one manifest. Its lists and its statistics are those of the live documents, however they are
 * split into segments.
 */
export class Snapshot {
  readonly segments: SegmentReader[];
  readonly edition: Edition;
  readonly size: number;
  readonly meanLength: number;
  readonly meanTitleLength: number;
  /** The same for snapshots with the same means. */
  readonly meanSteps: string;
  /** Whether any document can be another's near-duplicate. */
  readonly hasFingerprints: boolean;
  /** Whether any has names or passages, and whether any has the texts of links. */
  readonly hasStructure: boolean;
  readonly hasLinks: boolean;
  /** Those of its live documents, in order. The empty name stands for an unknown one. */
  readonly languages: string[];
  /** The one of them that most have. */
  readonly mainLanguage: string;
  /** The model that made the newest vectors. */
  readonly model: string | undefined;
  readonly #platform: Platform;
  readonly #topicId: string;
  #catchingUp: Promise<void> | undefined;

  static async open(platform: Platform, topicId: string, manifest: Manifest): Promise<Snapshot> {
    const segments = await Promise.all(manifest.segments.map((info) => SegmentReader.open(platform, info)));
    const sums = await Promise.all(
      segments.map((segment) =>
        cached(platform, `${segment.info.ranks ?? segment.info.blob} sums`, async () => [sumsOf(segment), 0]),
      ),
    );
    return new Snapshot(platform, topicId, manifest, segments, sums);
  }

  private constructor(
    platform: Platform,
    topicId: string,
    manifest: Manifest,
    segments: SegmentReader[],
    sums: Sums[],
  ) {
    const total = (name: "words" | "titleWords" | "fingerprints"): number =>
      sums.reduce((sum, each) => sum + each[name], 0);
    this.#platform = platform;
    this.#topicId = topicId;
    this.segments = segments;
    this.size = liveDocuments(manifest);
    const steps = [stepOf(total("words") / this.size), stepOf(total("titleWords") / this.size)] as const;
    this.meanLength = STEP ** steps[0];
    this.meanTitleLength = STEP ** steps[1];
    this.meanSteps = steps.join();
    this.edition = { id: editionOf(manifest), segments: segments.map(({ info }) => hashText(info.ranks ?? info.blob)) };
    this.hasFingerprints = total("fingerprints") > 0;
    this.hasStructure = sums.some(({ flags }) => flags & Flag.structured);
    this.hasLinks = sums.some(({ flags }) => flags & Flag.linking);
    this.languages = [...new Set(sums.flatMap(({ languages }) => [...languages.keys()]))].sort();
    const countOf = (language: string): number =>
      sums.reduce((sum, { languages }) => sum + (languages.get(language) ?? 0), 0);
    this.mainLanguage = this.languages.toSorted((a, b) => countOf(b) - countOf(a))[0] ?? "";
    this.model = manifest.segments.findLast(({ vectors }) => vectors)?.vectors?.model;
  }

  columnsOf(document: number): Columns {
    return this.segments[document >>> ROW_BITS]!.columns;
  }

  /** The hash of its id, which breaks ties. */
  keyOf(document: number): number {
    return this.columnsOf(document).key[rowOf(document)]!;
  }

  /** Empty for a document with no address. */
  siteOf(document: number): string {
    const { sites, columns } = this.segments[document >>> ROW_BITS]!;
    return sites[columns.site[rowOf(document)]!]!;
  }

  /** Empty if unknown. */
  languageOf(document: number): string {
    const { languages, columns } = this.segments[document >>> ROW_BITS]!;
    return languages[columns.language[rowOf(document)]!]!;
  }

  /** Its sentence vector, if it has one yet. While the model is being changed, only one model's are given. */
  async vectorOf(document: number): Promise<Float32Array | undefined> {
    const vectors = await this.segments[document >>> ROW_BITS]!.vectors();
    if (!vectors || vectors.model !== this.model || !hasVector(vectors, rowOf(document))) return undefined;
    return vectorAt(vectors, rowOf(document));
  }

  vectorSpace(): Promise<VectorSpace> {
    return this.derived("vectors", async () => {
      const all = await Promise.all(this.segments.map((segment) => segment.vectors()));
      const usable = all.map((vectors) => (vectors?.model === this.model ? vectors : undefined));
      return [new VectorSpace(usable, this.everyDocument()), this.size * Uint32Array.BYTES_PER_ELEMENT];
    });
  }

  /** A text's vector, if the model that made the index's is at hand. If another is, the index is told to catch up. */
  async embed(text: string): Promise<Float32Array | undefined> {
    const model = await this.#platform.model();
    if (!model || model.id === this.model) return model?.embedNow(text);
    this.#catchingUp ??= wake(this.#platform, BACKFILL, this.#topicId).catch(() => undefined);
    await this.#catchingUp;
    return undefined;
  }

  fingerprintOf(document: number): Int32Array {
    return this.columnsOf(document).fingerprint.subarray(rowOf(document) * 4, rowOf(document) * 4 + 4);
  }

  stored(document: number): Promise<Document> {
    return this.segments[document >>> ROW_BITS]!.document(rowOf(document));
  }

  find(id: string, key = hashText(id)): number | undefined {
    for (const [segment, { columns }] of this.segments.entries()) {
      const row = columns.key.indexOf(key);
      if (row >= 0 && columns.staticRank[row] !== DELETED) return documentAt(segment, row);
    }
    return undefined;
  }

  everyDocument(): Uint32Array {
    const documents = new Uint32Array(this.size);
    let size = 0;
    this.segments.forEach(({ columns: { staticRank } }, segment) => {
      for (let row = 0; row < staticRank.length; row++) {
        if (staticRank[row] !== DELETED) documents[size++] = documentAt(segment, row);
      }
    });
    return documents;
  }

  /** Keeps what is worked out from this snapshot, until a newer one needs the same or the cache is full. */
  derived<T>(name: string, work: Load<T>): Promise<T> {
    return cached(this.#platform, `${this.#topicId} ${name}`, work, "derived", this.edition);
  }

  /** The same for a value of each segment. `work` is given those of the segments that an earlier snapshot had too. */
  derivedFrom<T>(
    name: string,
    work: (earlier: (T | undefined)[]) => Promise<T[]>,
    bytesOf: (value: T) => number,
  ): Promise<T[]> {
    return this.derived<T[]>(name, async (other) => {
      const earlier = other ? this.edition.segments.map((id) => other.value[other.edition.segments.indexOf(id)]) : [];
      const values = await work(earlier);
      return [values, values.reduce((sum, value) => sum + POINTER_BYTES + bytesOf(value), 0)];
    });
  }

  /** A value of each segment that depends on no other. Segments never change, so a newer snapshot works out few. */
  bySegment<T>(
    name: string,
    work: (segment: SegmentReader, number: number) => T | Promise<T>,
    bytesOf: (value: T) => number,
  ): Promise<T[]> {
    const workAll = (earlier: (T | undefined)[]): Promise<T[]> =>
      Promise.all(this.segments.map((segment, number) => earlier[number] ?? work(segment, number)));
    return this.derivedFrom(name, workAll, bytesOf);
  }
}

/** Over a segment's live documents. */
interface Sums {
  words: number;
  titleWords: number;
  fingerprints: number;
  /** How many have each. */
  languages: Map<string, number>;
  /** Those that any has. */
  flags: number;
}

function sumsOf({ columns, languages }: SegmentReader): Sums {
  const { staticRank, length, titleLength, fingerprint, language, flags } = columns;
  const sums = { words: 0, titleWords: 0, fingerprints: 0, languages: new Map<string, number>(), flags: 0 };
  for (let row = 0; row < staticRank.length; row++) {
    if (staticRank[row] === DELETED) continue;
    sums.words += length[row]!;
    sums.titleWords += titleLength[row]!;
    if (fingerprint[row * 4] !== 0) sums.fingerprints++;
    sums.flags |= flags[row]!;
    const name = languages[language[row]!]!;
    sums.languages.set(name, (sums.languages.get(name) ?? 0) + 1);
  }
  return sums;
}
