export const indexFolder = (topicId: string): string => `topics/${topicId}/index/`;
export const batchBlob = (topicId: string, id: string): string => `${indexFolder(topicId)}batch-${id}`;
export const segmentBlob = (topicId: string, id: string): string => `${indexFolder(topicId)}segment-${id}`;
export const staticRankBlob = (topicId: string, id: string): string => `${indexFolder(topicId)}ranks-${id}`;
export const vectorsBlob = (topicId: string, id: string): string => `${indexFolder(topicId)}vectors-${id}`;
export const isVectorsBlob = (blob: string): boolean => blob.includes("/vectors-");

export const inboxPartition = (topicId: string): string => `inbox/${topicId}`;

/** A segment's term blocks are in a partition named as its blob is, so that finding the blob finds them. */
export const blockPartition = (blob: string): string => blob;
