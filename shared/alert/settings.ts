import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { readRecord, updateRecord } from "../ports/records.ts";
import { SMTP_URL_SECRET } from "../ports/secrets.ts";
import type { Key } from "../ports/table.ts";
import { recipientsIn } from "../text/addresses.ts";
import { checkField, Refusal } from "../text/refusal.ts";
import { requireRevision } from "../text/revision.ts";
import { listSchema, settingsSchema } from "../text/schema.ts";
import { timeZoneSchema } from "../text/time-zone.ts";
import { clockOf } from "./digest.ts";
import { addressSchema, isAddress, notifySchema } from "./recipient.ts";
import { parseSmtpUrl, readSmtpServer } from "./smtp-server.ts";

const digestSchema = settingsSchema({
  at: z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, "must be a time of day such as 08:00"),
  timezone: timeZoneSchema.default("UTC"),
  to: listSchema(addressSchema, 50, recipientsIn).describe(
    "Who gets the digest in place of single mails. Empty means everyone.",
  ),
});
export type Digest = z.output<typeof digestSchema>;

/** What is left out stays as it is, and null unsets. */
export const settingsChangeSchema = z.strictObject({
  smtpUrl: z.string().max(2000).nullish(),
  from: addressSchema.nullish(),
  recipients: notifySchema.unwrap().optional(),
  digest: digestSchema.nullish(),
  keepDays: z.number().int().min(1).max(3650).optional(),
});
export type SettingsChange = z.output<typeof settingsChangeSchema>;

export interface Settings {
  from: string | null;
  /** Who gets an alert that names nobody. */
  recipients: string[];
  digest: Digest | null;
  keepDays: number;
}

export interface MailSetup {
  /** Without its password. Null while none is set. */
  server: string | null;
  from: string;
  /** Settings that the deployment fixes, by a variable or by using SES. */
  fixed: ("smtpUrl" | "from")[];
}

const KEY: Key = { pk: "alert/settings", sk: "all" };
const DEFAULTS: Settings = { from: null, recipients: [], digest: null, keepDays: 90 };

export async function readSettings({ table }: Platform): Promise<Settings> {
  return (await readRecord<Settings>(table, KEY)) ?? DEFAULTS;
}

export async function saveSettings(
  platform: Platform,
  { smtpUrl, ...change }: SettingsChange,
  revision?: string,
): Promise<void> {
  if (smtpUrl && platform.mailer.kind === "ses") throw new Refusal("This deployment sends mail by SES, not by SMTP.");
  if (smtpUrl) await checkField("smtpUrl", () => parseSmtpUrl(smtpUrl));
  await updateRecord<Settings>(platform.table, KEY, (current = DEFAULTS) => {
    requireRevision(revision, current, "mail set-up");
    return { ...current, ...change };
  });
  if (smtpUrl) await platform.secrets.set(SMTP_URL_SECRET, smtpUrl);
  else if (smtpUrl === null) await platform.secrets.delete(SMTP_URL_SECRET);
}

export async function readMailSetup({ mailer, secrets }: Platform, settings: Settings): Promise<MailSetup> {
  const ses = mailer.kind === "ses";
  const smtp = ses ? undefined : await readSmtpServer(secrets);
  const address = smtp && `${smtp.secure ? "smtps" : "smtp"}://${smtp.host}:${smtp.port}`;
  // Most providers let an account send only as itself.
  const account = smtp && isAddress(smtp.user) ? smtp.user : "vortal@localhost";
  const fixed: MailSetup["fixed"] = [];
  if (ses || process.env.VORTAL_SMTP_URL) fixed.push("smtpUrl");
  if (process.env.VORTAL_MAIL_FROM) fixed.push("from");
  return {
    server: ses ? "Amazon SES" : (address ?? null),
    from: process.env.VORTAL_MAIL_FROM || (settings.from ?? account),
    fixed,
  };
}

/** Gives, for a time, when the digest after it goes out. Undefined for a recipient who gets alerts as they come. */
export async function digestClock(
  { digest }: Settings,
  recipient: string,
): Promise<((after: number) => number) | undefined> {
  if (!digest || !isAddress(recipient) || (digest.to.length > 0 && !digest.to.includes(recipient))) return undefined;
  return clockOf(digest);
}
