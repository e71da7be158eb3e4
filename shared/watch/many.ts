import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { choiceSchema, parseInput } from "../text/schema.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { tagSchema, tagsSchema, type Watch } from "./definition.ts";
import { allWatches, findWatch, getWatch, pauseWatch, removeWatch, resumeWatch, updateWatch } from "./store.ts";

export const WATCHES_PER_REQUEST = 1000;
const AT_ONCE = 64;

export const selectionSchema = z.object({
  names: z.array(z.string()).max(WATCHES_PER_REQUEST).default([]),
  tag: tagSchema.optional().describe("Also every watch that has this tag"),
});

export const actionSchema = selectionSchema.extend({
  action: choiceSchema("pause", "resume", "remove", "tag"),
  add: tagsSchema.describe("The tags that `tag` adds"),
  remove: tagsSchema.describe("The tags that `tag` removes"),
});
type Action = z.output<typeof actionSchema>;

/** Refuses a name or a tag that no watch has, so that a typo changes nothing. */
export async function selectWatches(
  platform: Platform,
  { names, tag }: z.output<typeof selectionSchema>,
): Promise<{ named: Watch[]; tagged: Watch[] }> {
  if (names.length === 0 && !tag) throw new Refusal("Name the watches, or give a tag.");
  const named = await mapConcurrently(names, AT_ONCE, (name) => getWatch(platform, name));
  const tagged = tag ? (await allWatches(platform)).filter(({ tags }) => tags?.includes(tag)) : [];
  if (tag && tagged.length === 0) throw new Refusal(`No watch has the tag "${tag}".`, "not-found");
  return { named, tagged };
}

/** It counts as a save, so that a form which was opened before does not undo it. */
function retag(platform: Platform, watch: Watch, { add = [], remove = [] }: Action): Promise<unknown> {
  return updateWatch(platform, watch, (current) => {
    const tags = [...new Set([...(current.tags ?? []), ...add])].filter((tag) => !remove.includes(tag));
    return { ...current, ...parseInput(z.object({ tags: tagsSchema }), { tags }), revision: current.revision + 1 };
  });
}

const ACTIONS = { pause: pauseWatch, resume: resumeWatch, remove: removeWatch, tag: retag };

export interface Acted {
  /** As they are now or, once removed, as they were. */
  watches: Watch[];
  failed: { name: string; error: string }[];
}

/** A watch that refuses the action holds up no other. */
export async function actOnWatches(platform: Platform, given: Action): Promise<Acted> {
  if (given.action === "tag" && !given.add && !given.remove) {
    throw new Refusal("Give a tag to add or to remove.").at("add");
  }
  const { named, tagged } = await selectWatches(platform, given);
  const chosen = [...new Map([...named, ...tagged].map((watch) => [watch.name, watch])).values()];
  const failed: Acted["failed"] = [];
  const watches = await mapConcurrently(chosen, AT_ONCE, async (watch) => {
    try {
      await ACTIONS[given.action](platform, watch, given);
      return [(await findWatch(platform, watch.name)) ?? watch];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failed.push({ name: watch.name, error: error.message });
      return [];
    }
  });
  return { watches: watches.flat(), failed };
}
