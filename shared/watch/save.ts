import { checkRecipients } from "../alert/webhooks.ts";
import { deleteCookies } from "../fetch/cookies.ts";
import { keepProxyLogin } from "../fetch/proxy.ts";
import { checkSoon } from "../monitor/monitor.ts";
import type { Platform } from "../ports/platform.ts";
import { newId, updateRecord } from "../ports/records.ts";
import { Refusal } from "../text/refusal.ts";
import { requireRevision } from "../text/revision.ts";
import { parseInput } from "../text/schema.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { planOf, requireSound } from "./check/plan.ts";
import { CHECK, taskIdOf } from "./check/state.ts";
import { editOf, type Watch, type WatchDefinition, watchSchema } from "./definition.ts";
import { refuseAmbiguousNumbers } from "./draft/bare-numbers.ts";
import { type Accepted, deleteLogin, hasLogin, ownerOf, readLogin, separateLogin, writeLogin } from "./login.ts";
import { questionOf } from "./secrets.ts";
import { findWatch, watchKey } from "./store.ts";

const MAX_DEFINITION_BYTES = 64 * 1024;
const AT_ONCE = 64;

async function requireTopics(platform: Platform, definition: WatchDefinition): Promise<void> {
  for (const subject of (await planOf(definition)).subjects) {
    if (!subject.isTopic) continue;
    await (await import("./about/compute.ts")).interestOf(platform, subject).catch((error: unknown) => {
      throw error instanceof Refusal ? new Refusal(`${definition.name}: ${error.message}`) : error;
    });
  }
}

/** Checks a definition as far as that needs no fetch, and takes its secrets out. */
export async function acceptWatch(platform: Platform, given: WatchDefinition): Promise<Accepted> {
  if (Buffer.byteLength(JSON.stringify(given)) > MAX_DEFINITION_BYTES) {
    throw new Refusal(`${given.name}: a watch may take 64 KB. Split it into several.`, "too-large");
  }
  await requireSound(given);
  await requireTopics(platform, given);
  await checkRecipients(platform, given.notify);
  const saved = await findWatch(platform, given.name);
  return { ...(await separateLogin(platform, given, saved)), saved };
}

/** Accepts all of the watches or none. A refusal says which one is at fault. */
export async function acceptWatches(platform: Platform, given: unknown[]): Promise<Accepted[]> {
  const names = new Set<string>();
  const definitions = given.map((entry, at) => {
    try {
      const definition = parseInput(watchSchema, entry);
      if (names.has(definition.name)) throw new Refusal("its name is given twice");
      names.add(definition.name);
      return definition;
    } catch (error) {
      if (given.length === 1 || !(error instanceof Refusal)) throw error;
      const name = (entry as { name?: unknown } | null)?.name;
      throw new Refusal(`${typeof name === "string" ? name : `watch ${at + 1}`}: ${error.message}`);
    }
  });
  const accepted = await mapConcurrently(definitions, AT_ONCE, (definition) => acceptWatch(platform, definition));
  await refuseAmbiguousNumbers(platform, accepted);
  return accepted;
}

const requireWatchRevision = (expected: string | undefined, saved: Watch | undefined, name: string): void =>
  requireRevision(expected, saved && editOf(saved), `watch "${name}"`);

async function saveWatch(
  platform: Platform,
  { definition, login, proxy, saved }: Accepted,
  expected?: string,
): Promise<Watch> {
  const id = saved?.id ?? newId();
  // A restore leaves a watch without its secrets, and giving them again is no other question.
  const before = saved && questionOf(saved, (await readLogin(platform, saved)) ?? login);
  const asksAnew = saved && before !== questionOf(definition, login);
  if (hasLogin(definition) && !saved) await writeLogin(platform, id, definition.url, login);
  if (!saved) await keepProxyLogin(platform, ownerOf(id), proxy);
  const watch = await updateRecord<Watch, Watch>(platform.table, watchKey(definition.name), (current) => {
    requireWatchRevision(expected, current, definition.name);
    if (current?.id !== saved?.id) {
      throw new Refusal(`${definition.name} was added or removed by another request meanwhile. Try again.`, "conflict");
    }
    const { createdAt = platform.now(), revision = 0, paused } = current ?? {};
    return {
      ...definition,
      id,
      createdAt,
      revision: revision + 1,
      askedSince: asksAnew ? revision + 1 : current?.askedSince,
      paused: paused === "by-user" ? paused : undefined,
    };
  });
  // Only now, or a save that is refused would replace the login.
  if (hasLogin(definition) && saved) await writeLogin(platform, id, definition.url, login);
  if (saved && hasLogin(saved) && !hasLogin(definition)) await deleteLogin(platform, id);
  if (saved) await keepProxyLogin(platform, ownerOf(id), proxy, saved.proxy);
  // What the site set for the old login would otherwise outrank the new one.
  if (saved && (hasLogin(saved) || hasLogin(definition))) await deleteCookies(platform, ownerOf(id));
  await checkSoon(platform, CHECK, taskIdOf(watch), watch);
  return watch;
}

/** Saving a name again changes its definition and keeps its history. */
export function saveWatches(platform: Platform, accepted: Accepted[], revision?: string): Promise<Watch[]> {
  // Also before any is saved, so that a list is refused whole.
  for (const { saved, definition } of accepted) requireWatchRevision(revision, saved, definition.name);
  return mapConcurrently(accepted, AT_ONCE, (one) => saveWatch(platform, one, revision));
}
