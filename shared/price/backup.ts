import * as z from "zod";
import { readLogins, withoutLoginsIn } from "../fetch/login.ts";
import { decode, updateRecord } from "../ports/records.ts";
import { nameSchema, parseInput, urlSchema } from "../text/schema.ts";
import type { BackupSection } from "../work/handlers.ts";
import { type TaskRecord, taskKey } from "../work/task.ts";
import { PRICE_CHECK, pointSchema, type State, stateSchema } from "./check/state.ts";
import { priceWatchSchema, shopSchema } from "./definition.ts";
import { addPoints, readHistory } from "./history.ts";
import { loginOwner, PRICE_WATCHES, type StoredWatch, storeWatch } from "./store.ts";
import { upgradeState } from "./upgrade.ts";
import { readState } from "./view.ts";

const recordSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("watch"),
    definition: priceWatchSchema,
    added: z.array(shopSchema),
    dropped: z.array(urlSchema),
    /** The sites that it signs in to. */
    logins: z.array(z.string()).default([]),
    paused: z.literal("by-user").optional(),
    createdAt: z.number().optional(),
    state: z.preprocess(upgradeState, stateSchema.optional()),
  }),
  z.object({ type: z.literal("series"), name: nameSchema, url: urlSchema, points: z.array(pointSchema) }),
]);

/** A page is one watch with the history of its shops. */
export const backup: BackupSection = {
  async export(platform, cursor) {
    const [item] = (await platform.table.query(PRICE_WATCHES, { from: cursor && `${cursor}\u0001`, limit: 1 })).items;
    if (!item) return { records: [] };
    const { definition, added, dropped, paused, createdAt } = decode<StoredWatch>(item.value);
    const { name } = definition;
    const state = await readState(platform, name);
    const history = await readHistory(platform, name, state?.shops.map(({ url }) => url) ?? []);
    const series = history.map((each) => ({ type: "series", name, ...each }));
    const logins = Object.keys(await readLogins(platform, loginOwner(name)));
    return {
      records: [{ type: "watch", definition, added, dropped, logins, paused, createdAt, state }, ...series],
      next: item.sk,
    };
  },
  async restore(platform, records) {
    const notes: string[] = [];
    for (const record of parseInput(z.array(recordSchema), records)) {
      if (record.type === "series") {
        await addPoints(platform, record.name, withoutLoginsIn(record));
        continue;
      }
      const { type, logins, state, ...stored } = record;
      const { name } = stored.definition;
      await updateRecord<TaskRecord<State>>(platform.table, taskKey(PRICE_CHECK, name), (task) =>
        task?.state ? task : { ...task, state },
      );
      await storeWatch(platform, name, () => stored);
      const kept = await readLogins(platform, loginOwner(name));
      const lost = logins.filter((origin) => !kept[origin]).join(", ");
      if (lost) notes.push(`A backup holds no passwords. Add the price watch ${name} again with those for ${lost}.`);
    }
    return notes;
  },
};
