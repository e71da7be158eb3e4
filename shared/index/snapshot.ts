import type { Platform } from "../ports/platform.ts";
import { hashText } from "../text/hash.ts";
import { alternativesOf, isCompound } from "../text/terms.ts";
import { wake } from "../work/due.ts";
import { cached, type Edition, type Load } from "./cache.ts";
import { type Columns, DELETED, Flag } from "./columns.ts";
import type { Document } from "./document.ts";
import { type Earlier, type Entry, joinPositions, joinPostings, type Positions, ROW_BITS, rowOf } from "./join.ts";
import { BACKFILL, blobsOf, liveDocuments, type Manifest } from "./manifest.ts";
import { VectorSpace } from "./nearest.ts";
import { addBitmap, type Postings } from "./postings.ts";
import { SegmentReader } from "./segment-reader.ts";
import { unitePositions, unitePostings } from "./union.ts";
import { hasVector, vectorAt } from "./vectors.ts";

/** The same for manifests that hold the same documents in the same places. */
export const editionOf = ({ segments }: Manifest): number => hashText(blobsOf(segments).join());

/** In steps of 2%, so that the scores worked out for old pages still hold after a few new ones come. */
const coarse = (mean: number): number => 1.02 ** Math.round(Math.log(mean) / Math.log(1.02));

/**
 * A topic's index as of one manifest. It hides segments and deleted documents: its lists and its statistics are
 * those of the live documents, however they are split.
 */
export class Snapshot {
  readonly segments: SegmentReader[];
  readonly edition: Edition;
  readonly size: number;
  readonly meanLength: number;
  readonly meanTitleLength: number;
  /** Whether any document can be another's near-duplicate. */
  readonly hasFingerprints: boolean;
  /** Whether any has names or passages, and whether any has the texts of links. */
  readonly hasStructure: boolean;
  readonly hasLinks: boolean;
  /** Those of its live documents, in order. The empty name stands for an unknown one. */
  readonly languages: string[];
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
    this.meanLength = coarse(total("words") / this.size || 1);
    this.meanTitleLength = coarse(total("titleWords") / this.size || 1);
    const parts = segments.map(({ info }) => `${info.ranks ?? info.blob} ${this.meanLength} ${this.meanTitleLength}`);
    this.edition = { id: editionOf(manifest), parts };
    this.hasFingerprints = total("fingerprints") > 0;
    this.hasStructure = sums.some(({ flags }) => flags & Flag.structured);
    this.hasLinks = sums.some(({ flags }) => flags & Flag.linking);
    this.languages = [...new Set(sums.flatMap(({ languages }) => [...languages]))].sort();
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
      if (row >= 0 && columns.staticRank[row] !== DELETED) return (segment << ROW_BITS) | row;
    }
    return undefined;
  }

  everyDocument(): Uint32Array {
    const documents = new Uint32Array(this.size);
    let size = 0;
    this.segments.forEach(({ columns: { staticRank } }, segment) => {
      for (let row = 0; row < staticRank.length; row++) {
        if (staticRank[row] !== DELETED) documents[size++] = (segment << ROW_BITS) | row;
      }
    });
    return documents;
  }

  /**
   * Keeps what is worked out from this snapshot, until a newer one needs the same or the cache is full. New segments
   * come last, so during a crawl most of what was worked out `earlier` can be copied.
   */
  derived<T>(name: string, work: (earlier?: Earlier<T>) => Promise<[value: T, bytes: number]>): Promise<T> {
    const load: Load<T> = (other) => work(other && { value: other.value, segments: this.#segmentsAsIn(other.edition) });
    return cached(this.#platform, `${this.#topicId} ${name}`, load, "derived", this.edition);
  }

  postings(term: string): Promise<Postings> {
    return this.derived(`postings ${term}`, async (earlier) => {
      const postings = isCompound(term)
        ? unitePostings(await Promise.all(alternativesOf(term).map((each) => this.postings(each))))
        : joinPostings(await this.#entries(term, false, earlier?.segments), earlier);
      addBitmap(postings, this.segments.length << ROW_BITS);
      return [postings, postings.documents.length * 7 + (postings.bitmap?.byteLength ?? 0)];
    });
  }

  /** In step with `postings`. */
  positions(term: string): Promise<Positions> {
    if (isCompound(term)) return this.#unitedPositions(term);
    return this.derived(`positions ${term}`, async (earlier) => {
      const [entries, postings] = await Promise.all([
        this.#entries(term, true, earlier?.segments),
        this.postings(term),
      ]);
      const positions = joinPositions(entries, postings, earlier);
      return [positions, positions.starts.buffer.byteLength];
    });
  }

  #unitedPositions(term: string): Promise<Positions> {
    return this.derived(`positions ${term}`, async () => {
      const positions = unitePositions(
        ...(await Promise.all([
          this.postings(term),
          Promise.all(alternativesOf(term).map((each) => this.postings(each))),
          Promise.all(alternativesOf(term).map((each) => this.positions(each))),
        ])),
      );
      return [positions, positions.starts.buffer.byteLength];
    });
  }

  #segmentsAsIn({ parts }: Edition): number {
    const differing = this.edition.parts.findIndex((part, at) => part !== parts[at]);
    return differing < 0 ? this.segments.length : differing;
  }

  async #entries(term: string, withPositions: boolean, firstSegment = 0): Promise<Entry[]> {
    const entries = await Promise.all(
      this.segments.map(async (reader, segment): Promise<Entry | undefined> => {
        const number = segment < firstSegment ? -1 : reader.blockOf(term);
        if (number < 0) return undefined;
        const [block, positions] = await Promise.all([
          reader.block(number),
          withPositions ? reader.positions(number) : undefined,
        ]);
        const staticRank = reader.info.live < reader.info.documents ? reader.columns.staticRank : undefined;
        return { segment, block, entry: block.find(term), positions, staticRank };
      }),
    );
    return entries.filter((found): found is Entry => found !== undefined && found.entry >= 0);
  }
}

/** Over a segment's live documents. */
interface Sums {
  words: number;
  titleWords: number;
  fingerprints: number;
  languages: Set<string>;
  /** Those that any has. */
  flags: number;
}

function sumsOf({ columns, languages }: SegmentReader): Sums {
  const { staticRank, length, titleLength, fingerprint, language, flags } = columns;
  const sums = { words: 0, titleWords: 0, fingerprints: 0, languages: new Set<string>(), flags: 0 };
  for (let row = 0; row < staticRank.length; row++) {
    if (staticRank[row] === DELETED) continue;
    sums.words += length[row]!;
    sums.titleWords += titleLength[row]!;
    if (fingerprint[row * 4] !== 0) sums.fingerprints++;
    sums.flags |= flags[row]!;
    sums.languages.add(languages[language[row]!]!);
  }
  return sums;
}
