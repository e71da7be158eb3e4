import type { Slice } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { decode, entryOf, scanItems, sortable, startingWith } from "../ports/records.ts";
import { mailPartition } from "./keys.ts";

/** Events for another lane to take in: links to its hosts, or pages from a backup. Taking them twice does no harm. */
export interface Mail {
  to: number;
  at: number;
  events: Slice;
}

const LETTERS_PER_TURN = 200;

export function postMail({ table }: Platform, topicId: string, letters: Mail[]): Promise<void> {
  const keyOf = ({ to, at, events }: Mail): string => `${to}/${sortable(at)}/${events.blob}`;
  return table.put(letters.map((mail) => entryOf({ pk: mailPartition(topicId), sk: keyOf(mail) }, mail)));
}

/** The oldest mail for one lane, or with no lane all mail in transit. */
export async function readMail(
  { table }: Platform,
  topicId: string,
  lane?: number,
): Promise<(Mail & { sk: string })[]> {
  const range = lane === undefined ? {} : { ...startingWith(`${lane}/`), limit: LETTERS_PER_TURN };
  const letters: (Mail & { sk: string })[] = [];
  for await (const { sk, value } of scanItems(table, mailPartition(topicId), range))
    letters.push({ ...decode<Mail>(value), sk });
  return letters;
}

export function discardMail({ table }: Platform, topicId: string, sortKeys: string[]): Promise<void> {
  return table.delete(sortKeys.map((sk) => ({ pk: mailPartition(topicId), sk })));
}
