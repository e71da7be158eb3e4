import { checkSoon } from "../monitor/monitor.ts";
import { nameFromUrl, nameGiver } from "../monitor/names.ts";
import type { Platform } from "../ports/platform.ts";
import { writeRecord } from "../ports/records.ts";
import { removeTask } from "../work/due.ts";
import { readTask, taskKey } from "../work/task.ts";
import { CHECK, taskIdOf } from "./check/state.ts";
import type { Watch } from "./definition.ts";
import { readLogin } from "./login.ts";
import { allWatches, watchKey } from "./store.ts";

/** A name was cut short, but holds at least this many characters of its address. */
const CHARACTERS_KEPT = 19;

/** Such a name has the address's letters and digits, those of its percent escapes among them. */
async function isNamedAfterPassword(platform: Platform, watch: Watch): Promise<boolean> {
  const encoded = /^Basic (.+)/.exec((await readLogin(platform, watch))?.authorization ?? "")?.[1];
  if (!encoded) return false;
  const address = `${Buffer.from(encoded, "base64")}@${new URL(watch.url).hostname}`;
  const spellings = [...address]
    .slice(0, CHARACTERS_KEPT)
    .map((character) => `(${character.replace(/[^\p{L}\p{N}]/u, "")}|${Buffer.from(character).toString("hex")})`);
  return new RegExp(`^${spellings.join("")}`, "iu").test(watch.name.replaceAll("-", ""));
}

/** The history and the login go by the id, which stays. The old name goes last, so this is safe to repeat. */
async function rename(platform: Platform, watch: Watch, name: string): Promise<void> {
  const renamed = { ...watch, name };
  const { state, outbox } = (await readTask(platform, CHECK, taskIdOf(watch))) ?? {};
  if (state) await writeRecord(platform.table, taskKey(CHECK, taskIdOf(renamed)), { state, outbox });
  await writeRecord(platform.table, watchKey(name), renamed);
  await checkSoon(platform, CHECK, taskIdOf(renamed), renamed);
  await removeTask(platform, CHECK, taskIdOf(watch));
  await platform.table.delete([watchKey(watch.name)]);
}

/** Format 1 named a watch after its whole address, so every alert's subject could hold the password. */
export async function upgrade(platform: Platform): Promise<void> {
  for (const watch of await allWatches(platform)) {
    if (!(await isNamedAfterPassword(platform, watch))) continue;
    const others = (await allWatches(platform)).filter(({ id }) => id !== watch.id);
    await rename(platform, watch, nameGiver(others.map(({ name }) => name))(nameFromUrl(watch.url)));
  }
}
