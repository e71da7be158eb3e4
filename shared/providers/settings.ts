import * as z from "zod";
import { keepLogins, type Logins, loginsIn, readLogins, withoutLogin } from "../fetch/login.ts";
import type { Platform } from "../ports/platform.ts";
import { readRecord, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { Refusal } from "../text/refusal.ts";
import { requireRevision, revisionOf } from "../text/revision.ts";
import { choiceSchema, parseInput, settingsSchema, urlSchema } from "../text/schema.ts";
import type { BackupSection } from "../work/handlers.ts";
import { brave } from "./brave.ts";
import type { Provider } from "./provider.ts";
import { searxng } from "./searxng.ts";
import { wikipedia } from "./wikipedia.ts";

const PROVIDERS = { wikipedia, searxng, brave };
export type ProviderName = keyof typeof PROVIDERS;

const SETTINGS: Key = { pk: "provider", sk: "settings" };
const KEY_SECRET = "provider/brave-key";
const LOGINS = "provider/login";

const nameSchema = choiceSchema("wikipedia", "searxng", "brave");

/** People paste the address of the endpoint as often as that of the service. */
const baseUrlSchema = urlSchema.transform((url) =>
  url.split(/[?#]/, 1)[0]!.replace(/(\/w\/api\.php|\/res\/v1(\/web\/search)?|\/search)?\/*$/, ""),
);

const keySchema = z
  .string()
  .trim()
  .regex(/^[!-~]{0,1000}$/, "takes printable characters and no spaces");

export const providerSettingsSchema = settingsSchema({
  provider: nameSchema,
  /** The provider's own address, if left out. */
  url: z.union([z.literal("").transform(() => undefined), baseUrlSchema]).optional(),
  /** If left out, the key is kept for as long as the provider and its address are. */
  key: keySchema.optional(),
});
export type ProviderSettings = z.output<typeof providerSettingsSchema>;

/** The provider in force. */
export interface Chosen {
  name: ProviderName;
  provider: Provider;
  url: string | undefined;
  key: string | undefined;
  logins: Logins;
  /** The variables that take the place of stored settings. */
  overriddenBy: string[];
}

export async function chosenProvider(platform: Platform): Promise<Chosen> {
  const { table, secrets } = platform;
  const overriddenBy: string[] = [];
  const variable = <Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> | undefined => {
    if (!process.env[name]) return undefined;
    overriddenBy.push(name);
    return (parseInput(z.object({ [name]: schema }), process.env) as Record<string, z.output<Schema>>)[name];
  };
  const stored = await readRecord<ProviderSettings>(table, SETTINGS);
  const implied = process.env.VORTAL_SEARXNG_URL ? "searxng" : process.env.VORTAL_BRAVE_KEY ? "brave" : "wikipedia";
  const name = variable("VORTAL_SEARCH_PROVIDER", nameSchema) ?? stored?.provider ?? implied;
  const provider = PROVIDERS[name];
  const storedUrl = stored?.provider === name ? stored.url : undefined;
  const url = variable(`VORTAL_${name.toUpperCase()}_URL`, baseUrlSchema) ?? storedUrl ?? provider.defaultUrl;
  const key = provider.needsKey
    ? (variable("VORTAL_BRAVE_KEY", keySchema) ?? (await secrets.get(KEY_SECRET)))
    : undefined;
  const logins = { ...(storedUrl && (await readLogins(platform, LOGINS))), ...loginsIn([url ?? ""]) };
  return { name, provider, url: url && withoutLogin(url), key, logins, overriddenBy };
}

/** What must still be set before the provider can be asked. */
export function missingSetting({ name, provider, url, key }: Chosen): string | undefined {
  if (!url) return `${provider.label} needs its address. Set it with: vortal provider set ${name} --url URL`;
  if (provider.needsKey && !key)
    return `${provider.label} needs a key. Set it with: vortal provider set ${name} --key KEY`;
  return undefined;
}

export interface ProviderStatus {
  provider: ProviderName;
  url?: string;
  hasKey: boolean;
  /** The variables that take the place of stored settings. */
  overriddenBy: string[];
  /** What must still be set. */
  missing?: string;
  revision: string;
}

export async function providerStatus(platform: Platform): Promise<ProviderStatus> {
  const chosen = await chosenProvider(platform);
  const { name, url, key, overriddenBy } = chosen;
  const revision = revisionOf((await readRecord(platform.table, SETTINGS)) ?? {});
  return { provider: name, url, revision, hasKey: Boolean(key), overriddenBy, missing: missingSetting(chosen) };
}

export async function saveSettings(
  platform: Platform,
  { provider, url: given, key }: ProviderSettings,
  revision?: string,
): Promise<void> {
  const { table, secrets } = platform;
  const url = given && withoutLogin(given);
  const { label, needsKey, defaultUrl } = PROVIDERS[provider];
  if (key && !needsKey) throw new Refusal(`${label} takes no key.`);
  const before = await readRecord<ProviderSettings>(table, SETTINGS);
  requireRevision(revision, before ?? {}, "search provider");
  // A key must not follow a change of address, or whoever may edit the settings could have it sent to them.
  const moved = before?.provider !== provider || (before.url ?? defaultUrl) !== (url ?? defaultUrl);
  if (moved && (await secrets.get(KEY_SECRET)) !== undefined) await secrets.delete(KEY_SECRET);
  await updateRecord(table, SETTINGS, (current) => {
    requireRevision(revision, current ?? {}, "search provider");
    return { provider, url };
  });
  await keepLogins(platform, LOGINS, given ? [given] : []);
  if (key) await secrets.set(KEY_SECRET, key);
}

export const settingsBackup: BackupSection = {
  async export({ table }) {
    const stored = await readRecord<ProviderSettings>(table, SETTINGS);
    return { records: stored ? [stored] : [] };
  },
  async restore(platform, records) {
    for (const record of records) await saveSettings(platform, parseInput(providerSettingsSchema, record));
    const { missing } = await providerStatus(platform);
    return records.length > 0 && missing ? [missing] : [];
  },
};
