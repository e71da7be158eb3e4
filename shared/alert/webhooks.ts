import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { listRecords, readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { Refusal } from "../text/refusal.ts";
import { choiceSchema, settingsSchema } from "../text/schema.ts";
import { isAddress, WEBHOOK_NAME } from "./recipient.ts";
import { readSettings, saveSettings } from "./settings.ts";

export const webhookSchema = settingsSchema({
  name: z.string().trim().toLowerCase().regex(WEBHOOK_NAME, "takes up to 64 letters, digits and dashes"),
  // Not `urlSchema`, whose refusal would repeat the secret.
  url: z.url({ protocol: /^https?$/, error: "must be an http or https address" }).max(2048),
  format: choiceSchema("json", "slack").default("json"),
  key: z.string().min(16, "takes at least 16 characters").max(200).optional().describe("Signs a JSON webhook"),
});

/** All that may be shown of a webhook. */
export interface Webhook {
  name: string;
  format: "json" | "slack";
  host: string;
}

export interface WebhookSecret {
  url: string;
  key?: string;
}

const WEBHOOKS = "alert/webhook";

const keyOf = (name: string): Key => ({ pk: WEBHOOKS, sk: name });
const secretOf = (name: string): string => `webhook/${name}`;

export const listWebhooks = ({ table }: Platform): Promise<Webhook[]> => listRecords(table, WEBHOOKS);

export const findWebhook = ({ table }: Platform, name: string): Promise<Webhook | undefined> =>
  readRecord(table, keyOf(name));

export async function readWebhookSecret({ secrets }: Platform, name: string): Promise<WebhookSecret | undefined> {
  const stored = await secrets.get(secretOf(name));
  return stored === undefined ? undefined : JSON.parse(stored);
}

export const listWebhook = ({ table }: Platform, webhook: Webhook): Promise<void> =>
  writeRecord(table, keyOf(webhook.name), webhook);

export async function saveWebhook(platform: Platform, given: z.output<typeof webhookSchema>): Promise<Webhook> {
  const { name, format, url, key } = given;
  if (format === "json" && !key) throw new Refusal("key: a JSON webhook needs one, with which its posts are signed");
  const webhook = { name, format, host: new URL(url).host };
  await platform.secrets.set(secretOf(name), JSON.stringify({ url, key }));
  await listWebhook(platform, webhook);
  return webhook;
}

export async function removeWebhook(platform: Platform, name: string): Promise<void> {
  if (!WEBHOOK_NAME.test(name) || !(await findWebhook(platform, name))) {
    throw new Refusal(`There is no webhook named "${name}". See them with: vortal alert settings`, "not-found");
  }
  const { recipients } = await readSettings(platform);
  await saveSettings(platform, { recipients: recipients.filter((recipient) => recipient !== name) });
  await platform.secrets.delete(secretOf(name));
  await platform.table.delete([keyOf(name)]);
}

export const unknownWebhook = (name: string): string =>
  `"${name}" is neither a mail address nor a known webhook. Add one with: vortal alert webhook add ${name} URL`;

/** Refuses a `notify` list that names a webhook which does not exist. */
export async function checkRecipients(platform: Platform, recipients: string[]): Promise<void> {
  for (const name of recipients) {
    if (!isAddress(name) && !(await findWebhook(platform, name))) throw new Refusal(unknownWebhook(name));
  }
}
