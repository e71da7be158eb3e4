import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { listRecords, readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { Refusal } from "../text/refusal.ts";
import { choiceSchema, flagSchema, settingsSchema } from "../text/schema.ts";
import { destinationsOf } from "./apprise.ts";
import type { WebhookSecret } from "./channels/channel.ts";
import { CHANNELS, FORMATS, type Format, formatOf } from "./channels/index.ts";
import { isAddress, WEBHOOK_NAME } from "./recipient.ts";
import { giveUp } from "./waiting.ts";

export const webhookSchema = settingsSchema({
  name: z.string().trim().toLowerCase().regex(WEBHOOK_NAME, "takes up to 64 letters, digits and dashes"),
  // Not `urlSchema`, whose refusal would repeat the secret.
  url: z.string().trim().max(2048).describe("The webhook's address, or an Apprise address of one"),
  format: choiceSchema(...FORMATS)
    .optional()
    .describe("By default the one that the address suggests, or else json"),
  key: z
    .string()
    .min(16, "takes at least 16 characters")
    .max(200)
    .optional()
    .describe("Signs a JSON webhook. For ntfy, an access token."),
  replace: flagSchema.default(false).describe("Gives a webhook that exists a new address and key"),
});
type GivenWebhook = z.output<typeof webhookSchema>;

/** All that may be shown of a webhook. */
export interface Webhook {
  name: string;
  format: Format;
  host: string;
}

const WEBHOOKS = "alert/webhook";
const USERS_NAMED = 10;

const keyOf = (name: string): Key => ({ pk: WEBHOOKS, sk: name });
const secretOf = (name: string): string => `webhook/${name}`;

export const listWebhooks = ({ table }: Platform): Promise<Webhook[]> => listRecords(table, WEBHOOKS);

export const findWebhook = ({ table }: Platform, name: string): Promise<Webhook | undefined> =>
  readRecord(table, keyOf(name));

export async function readWebhookSecret({ secrets }: Platform, name: string): Promise<WebhookSecret | undefined> {
  const stored = await secrets.get(secretOf(name));
  return stored === undefined ? undefined : JSON.parse(stored);
}

export const putWebhook = ({ table }: Platform, webhook: Webhook): Promise<void> =>
  writeRecord(table, keyOf(webhook.name), webhook);

const faultIn = (field: string, cause: string): Refusal => new Refusal(`${field}: ${cause}`).at(field, cause);

/** Where and how a webhook posts. Refuses one that cannot work. */
export function targetOf(given: Pick<GivenWebhook, "url" | "format" | "key">): WebhookSecret & { format: Format } {
  const isWeb = /^https?:/i.test(given.url);
  const [found, ...others] = isWeb
    ? [{ ...given, format: given.format ?? formatOf(given.url) }]
    : destinationsOf(given.url);
  if (typeof found !== "object" || !URL.canParse(found.url)) {
    throw faultIn("url", "must be an http or https address, or an Apprise address of a service that Vortal posts to");
  }
  if (others.length > 0) throw faultIn("url", "names several chats or topics. Add a webhook for each.");
  const { format, url, key = given.key } = found;
  const known = formatOf(url);
  if (format !== known && format !== "json" && known !== "json" && !url.endsWith("/slack")) {
    throw faultIn("format", `must be ${known} for an address at ${new URL(url).hostname}`);
  }
  const { needsKey, faultOf } = CHANNELS[format];
  const fault = faultOf?.(new URL(url));
  if (fault) throw faultIn("url", fault);
  if (needsKey && !key) throw faultIn("key", "is needed to sign a JSON webhook's posts");
  return { format, url, key };
}

export async function saveWebhook(platform: Platform, { name, replace, ...given }: GivenWebhook): Promise<Webhook> {
  const { format, url, key } = targetOf(given);
  // One that came from a backup has no secret to lose.
  const kept = await readWebhookSecret(platform, name);
  if (kept && !replace && (kept.url !== url || kept.key !== key) && (await findWebhook(platform, name))) {
    throw new Refusal(
      `There is already a webhook named "${name}", in whatever letter case. Choose another name, or replace its ` +
        `address and key with: vortal alert webhook add ${name} URL --replace`,
      "conflict",
    ).at("name", "A webhook has this name. Choose another, or replace that one.");
  }
  const webhook = { name, format, host: new URL(url).host };
  await platform.secrets.set(secretOf(name), JSON.stringify({ url, key }));
  await putWebhook(platform, webhook);
  return webhook;
}

/** Refused while it has `users`, whose alerts would have nowhere to go. What waits for it is given up. */
export async function removeWebhook(platform: Platform, name: string, users: string[]): Promise<void> {
  if (!WEBHOOK_NAME.test(name) || !(await findWebhook(platform, name))) {
    throw new Refusal(`There is no webhook named "${name}". See them with: vortal alert settings`, "not-found");
  }
  if (users.length > 0) {
    const others = users.length > USERS_NAMED ? ` and ${users.length - USERS_NAMED} more` : "";
    const named = users.slice(0, USERS_NAMED).join(", ") + others;
    throw new Refusal(`The webhook "${name}" is in use by ${named}. Send their alerts elsewhere first.`, "conflict");
  }
  await platform.secrets.delete(secretOf(name));
  await platform.table.delete([keyOf(name)]);
  await giveUp(platform, name, "The webhook was removed");
}

export const unknownWebhook = (name: string): string =>
  `"${name}" is neither a mail address nor a known webhook. Add one with: vortal alert webhook add ${name} URL`;

/** Refuses a `notify` list that names a webhook which does not exist. */
export async function checkRecipients(platform: Platform, recipients: string[], field = "notify"): Promise<void> {
  for (const name of recipients) {
    if (!isAddress(name) && !(await findWebhook(platform, name))) throw new Refusal(unknownWebhook(name)).at(field);
  }
}
