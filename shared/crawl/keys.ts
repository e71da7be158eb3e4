import type { Key } from "../ports/table.ts";

export const runKey = (topicId: string): Key => ({ pk: "run", sk: topicId });
export const journalPartition = (topicId: string): string => `journal/${topicId}`;
/** Handovers between lanes. The key is part of the stored format. */
export const exchangePartition = (topicId: string): string => `mail/${topicId}`;

/** A blob here is a commit (page copies, events and handovers), a checkpoint, some chunks or part of a sorted run. */
export const crawlFolder = (topicId: string): string => `topics/${topicId}/crawl/`;

export interface LaneName {
  topicId: string;
  number: number;
}

export const laneId = (topicId: string, number: number): string => `${topicId}/${number}`;

export function parseLaneId(id: string): LaneName {
  const [topicId, number] = id.split("/");
  return { topicId: topicId!, number: Number(number) };
}
