import type { SentenceModel } from "../ports/model.ts";
import type { Platform } from "../ports/platform.ts";
import { openingOf } from "../text/vector.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import type { Task } from "../work/task.ts";
import { BACKFILL, lacksVectors, type SegmentInfo } from "./manifest.ts";
import { readManifest } from "./reader.ts";
import { rereadOutdated } from "./reread.ts";
import { SegmentReader } from "./segment-reader.ts";
import { rowsLackingVectors, saveVectors } from "./segment-store.ts";
import { changeSegments } from "./task.ts";
import { emptyVectors, setVector, type Vectors, widthOf } from "./vectors.ts";

/** Under a second of the model's time, after which a turn looks whether it should end. */
const PAGES_AT_ONCE = 32;

/** By `versionOf`, since a page may move to another segment or be replaced while the model reads it. */
type Embedded = Map<string, Float32Array>;

async function vectorsBy(model: string, segment: SegmentReader): Promise<Vectors | undefined> {
  return segment.info.vectors?.model === model ? segment.vectors() : undefined;
}

async function embed(model: SentenceModel, segments: SegmentReader[], isOver: () => boolean): Promise<Embedded> {
  const embedded: Embedded = new Map();
  for (const segment of segments) {
    const lacking = segment.inStoredOrder(rowsLackingVectors(segment, await vectorsBy(model.id, segment)));
    for (let start = 0; start < lacking.length; start += PAGES_AT_ONCE) {
      const rows = lacking.slice(start, start + PAGES_AT_ONCE);
      const vectors = await model.embed(await Promise.all(rows.map((row) => segment.document(row).then(openingOf))));
      for (const [at, row] of rows.entries()) embedded.set(segment.versionOf(row), vectors[at]!);
      if (isOver()) return embedded;
    }
  }
  return embedded;
}

async function withVectors(
  platform: Platform,
  topicId: string,
  info: SegmentInfo,
  model: string,
  embedded: Embedded,
): Promise<SegmentInfo> {
  if (!lacksVectors(info, model)) return info;
  const segment = await SegmentReader.open(platform, info);
  let vectors = structuredClone(await vectorsBy(model, segment));
  const lacking = rowsLackingVectors(segment, vectors);
  const rows = lacking.filter((row) => embedded.has(segment.versionOf(row)));
  if (rows.length === 0) return { ...info, awaitsVectors: lacking.length > 0, vectors: vectors && info.vectors };
  for (const row of rows) {
    const vector = embedded.get(segment.versionOf(row))!;
    vectors ??= emptyVectors(model, widthOf(vector), info.documents);
    setVector(vectors, row, vector);
  }
  return { ...info, ...(await saveVectors(platform, topicId, segment, vectors)) };
}

/**
 * Reads again the pages that format 1 stored, then gives pages the vectors that they lack. It is apart from the index
 * task so that no page's words wait for either.
 */
export const backfillTask: Task<never> = {
  ...BACKFILL,
  async run({ id, deadline }, platform) {
    const isOver = (): boolean => platform.now() >= deadline || platform.process.stopping.aborted;
    const { segments } = await readManifest(platform, id);
    const open = (infos: SegmentInfo[]): Promise<SegmentReader[]> =>
      Promise.all(infos.map((info) => SegmentReader.open(platform, info)));
    const outdated = segments.filter(({ awaitsReading = true }) => awaitsReading);
    if (outdated.length > 0) {
      await rereadOutdated(platform, id, await open(outdated), isOver);
      return platform.now();
    }
    const model = segments.length > 0 && (await platform.model());
    const lacking = model ? segments.filter((info) => lacksVectors(info, model.id)) : [];
    if (!model || lacking.length === 0) return undefined;
    const embedded = await embed(model, await open(lacking), isOver);
    await changeSegments(platform, id, (current) =>
      mapConcurrently(current, 8, (info) => withVectors(platform, id, info, model.id, embedded)),
    );
    return platform.now();
  },
};
