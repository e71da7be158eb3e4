import * as z from "zod";
import { nameFromUrl, nameGiver, pageKey } from "../monitor/names.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { parseInput } from "../text/schema.ts";
import { definitionOf, type WatchDefinition, watchSchema } from "./definition.ts";
import { allWatches } from "./store.ts";

/** The same for two watches that read the same from one page and alert on the same, whenever and to whomever. */
export function purposeOf(watch: WatchDefinition): string {
  const { url, css, xpath, json, ignore, text, links, filters, ignoreLines, items, pattern, values, rules } = watch;
  const request = [pageKey(url), watch.body !== undefined, watch.steps?.map(({ target }) => target)];
  const reading = [css, xpath, json, ignore, text, links, filters, ignoreLines, items, pattern, values];
  return JSON.stringify([request, reading, rules]);
}

export const urlSettingsSchema = z.object({
  name: z.string().optional().describe("For one address. By default a name is made from the address."),
  every: z.string().optional(),
  cron: z.string().optional(),
  timezone: z.string().optional(),
  css: z.string().optional(),
  xpath: z.string().optional(),
  tags: z.union([z.string(), z.array(z.string())]).optional(),
  notify: z.union([z.string(), z.array(z.string())]).optional(),
});

/** A watch for each address. One that is already watched in this way keeps its name, and takes the settings given. */
export async function watchesOfUrls(
  platform: Platform,
  urls: string[],
  settings: z.output<typeof urlSettingsSchema>,
): Promise<WatchDefinition[]> {
  if (settings.name && urls.length > 1) throw new Refusal("A name goes with one address.").at("name");
  const saved = await allWatches(platform);
  const known = new Map(saved.map((watch) => [purposeOf(watch), definitionOf(watch)]));
  const freeName = nameGiver(saved.map(({ name }) => name));
  const drafts = urls.map((url) => parseInput(watchSchema, { ...settings, name: settings.name || "page", url }));
  return [...new Map(drafts.map((draft) => [purposeOf(draft), draft]))].map(([purpose, draft]) => {
    const old = known.get(purpose);
    if (settings.name && old?.name !== draft.name) {
      if (freeName(draft.name) === draft.name) return draft;
      throw new Refusal(`Another watch is named "${draft.name}". Choose another name.`, "conflict").at("name");
    }
    if (!old) return { ...draft, name: freeName(nameFromUrl(draft.url)) };
    const { url, every, cron, timezone = old.timezone, tags = [], notify } = draft;
    return {
      ...old,
      ...((every || cron) && { every, cron }),
      ...{ url, timezone, tags: [...new Set([...(old.tags ?? []), ...tags])] },
      notify: notify.length > 0 ? notify : old.notify,
    };
  });
}
