import * as z from "zod";
import { decode } from "../ports/records.ts";
import { parseInput } from "../text/schema.ts";
import type { BackupSection } from "../work/handlers.ts";
import { bounded } from "./alert.ts";
import { FORMATS } from "./channels/index.ts";
import { keepAlerts } from "./raise.ts";
import { WEBHOOK_NAME } from "./recipient.ts";
import { readMailSetup, readSettings, saveSettings, settingsChangeSchema } from "./settings.ts";
import { ALERTS, type KeptAlert, keptAlertSchema } from "./store.ts";
import { upgradeAlert } from "./upgrade.ts";
import { findWebhook, listWebhooks, putWebhook } from "./webhooks.ts";

const recordSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("settings"), settings: settingsChangeSchema.omit({ smtpUrl: true }), smtp: z.boolean() }),
  z.object({
    type: z.literal("webhook"),
    webhook: z.object({ name: z.string().regex(WEBHOOK_NAME), format: z.enum(FORMATS), host: z.string() }),
  }),
  z.object({ type: z.literal("alert"), alert: keptAlertSchema }),
]);

/** Sorts before every alert. */
const FIRST_ALERT = "0";

export const backup: BackupSection = {
  async export(platform, cursor) {
    if (cursor === undefined) {
      const settings = await readSettings(platform);
      const { server, fixed } = await readMailSetup(platform, settings);
      const smtp = server !== null && !fixed.includes("smtpUrl");
      const webhooks = (await listWebhooks(platform)).map((webhook) => ({ type: "webhook", webhook }));
      return { records: [{ type: "settings", settings, smtp }, ...webhooks], next: FIRST_ALERT };
    }
    const { items, more } = await platform.table.query(ALERTS, { from: `${cursor}\u0001` });
    const records = items.map(({ value }) => ({ type: "alert", alert: decode(value) }));
    return { records, next: more ? items.at(-1)?.sk : undefined };
  },
  async restore(platform, records) {
    const notes: string[] = [];
    const alerts: KeptAlert[] = [];
    for (const record of parseInput(z.array(recordSchema), records)) {
      if (record.type === "alert") alerts.push(upgradeAlert({ ...record.alert, ...bounded(record.alert) }));
      else if (record.type === "settings") {
        await saveSettings(platform, record.settings);
        if (record.smtp && (await readMailSetup(platform, await readSettings(platform))).server === null) {
          notes.push("A backup holds no passwords. Set the mail server again with: vortal alert set --smtp URL");
        }
      } else if (!(await findWebhook(platform, record.webhook.name))) {
        await putWebhook(platform, record.webhook);
        notes.push(
          `A backup holds no webhook URLs. Give one with: vortal alert webhook add ${record.webhook.name} URL`,
        );
      }
    }
    await keepAlerts(platform, alerts);
    return notes;
  },
};
