import { createHash, randomBytes } from "node:crypto";
import type { Platform } from "../ports/platform.ts";
import { readRecord, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { type AtomEntry, writeAtom } from "../text/atom.ts";
import { Refusal } from "../text/refusal.ts";
import type { Alert } from "./alert.ts";
import { htmlBodies } from "./channels/mail.ts";
import { targetOf } from "./channels/plain.ts";
import { refOf } from "./store.ts";

/** Holds the key's hash, so that reading the table does not give the address. */
const FEED: Key = { pk: "alert/settings", sk: "feed" };

const hashOf = (key: string): string => createHash("sha256").update(key).digest("hex");

export const hasFeed = async ({ table }: Platform): Promise<boolean> => (await readRecord(table, FEED)) !== undefined;

/** Returns a key that opens the feed and nothing else. It is never shown again. */
export async function createFeedKey({ table }: Platform, replace: boolean): Promise<string> {
  const key = randomBytes(24).toString("hex");
  await updateRecord<string>(table, FEED, (current) => {
    if (!current || replace || current === hashOf(key)) return hashOf(key);
    throw new Refusal(
      "The feed has an address already, which was shown once. Make a new one in its place with: vortal alert feed --replace",
      "conflict",
    );
  });
  return key;
}

export const removeFeedKey = ({ table }: Platform): Promise<void> => table.delete([FEED]);

export async function requireFeedKey({ table }: Platform, key = ""): Promise<void> {
  if ((await readRecord<string>(table, FEED)) === hashOf(key)) return;
  throw new Refusal("This is not the feed's address, or no longer. Get one with: vortal alert feed", "unauthorized");
}

/** `address` is the feed's without its key, which a reader may show as the feed's id. */
export function feedOf(alerts: Alert[], title: string, address: string, url: string): string {
  const bodies = htmlBodies(alerts);
  const entries = alerts.map(
    (alert, at): AtomEntry => ({
      id: `urn:vortal:alert:${refOf(alert)}`,
      title: alert.subject,
      link: targetOf(alert),
      updatedAt: alert.at,
      content: { html: bodies[at]! },
    }),
  );
  return writeAtom({ id: address, title, url, entries });
}
