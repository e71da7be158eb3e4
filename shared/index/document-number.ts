/** A snapshot numbers a document by its segment, then its row. */
export const ROW_BITS = 16;
export const segmentOf = (document: number): number => document >>> ROW_BITS;
export const rowOf = (document: number): number => document & 0xffff;
export const documentAt = (segment: number, row: number): number => (segment << ROW_BITS) | row;
