/**
 * A backup is gzipped JSON Lines: a header, then one `{subject, record}` a line, then a trailer that counts them.
 * The records are logical, so a backup restores into any kind of store.
 */
export const BACKUP_FORMAT = 2;

/** In the order in which they are restored: a crawl needs its topic, and a watch its webhooks. */
export const BACKUP_SUBJECTS = ["providers", "alert", "topic", "crawl", "saved", "watch", "price"] as const;
export type BackupSubject = (typeof BACKUP_SUBJECTS)[number];

export type BackupLine =
  | { vortal: "backup"; format: number; at: string }
  | { subject: BackupSubject; record: unknown }
  | { end: true; records: number };

/** Compressed bytes travel in parts of this size, which fit a request or a reply as base64. */
export const PART_BYTES = 2.5 * 1024 * 1024;
