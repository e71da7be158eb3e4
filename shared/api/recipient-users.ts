import { readSettings } from "../alert/settings.ts";
import type { Platform } from "../ports/platform.ts";
import { listRecords } from "../ports/records.ts";
import { listPriceWatches } from "../price/store.ts";
import { listSavedSearches } from "../saved/store.ts";
import { listTopics } from "../topic/store.ts";
import type { Watch } from "../watch/definition.ts";
import { WATCHES } from "../watch/store.ts";

/** Everything whose alerts go to a recipient, each as a phrase such as `the watch "rates"`. */
export async function usersOf(platform: Platform, recipient: string): Promise<string[]> {
  const among = (kind: string, all: { name: string; notify: string[] }[], place = ""): string[] =>
    all.filter(({ notify }) => notify.includes(recipient)).map(({ name }) => `the ${kind} "${name}"${place}`);
  const prices = (await listPriceWatches(platform)).map(({ definition }) => definition);
  const users = [
    ...((await readSettings(platform)).recipients.includes(recipient) ? ["the default recipients"] : []),
    ...among("watch", await listRecords<Watch>(platform.table, WATCHES)),
    ...among("price watch", prices),
  ];
  for (const { id, name } of await listTopics(platform)) {
    users.push(...among("saved search", await listSavedSearches(platform, id), ` in ${name}`));
  }
  return users;
}
