import { deleteCookies } from "../fetch/cookies.ts";
import { deleteIdentity, type OwnIdentity, readIdentity } from "../fetch/identity.ts";
import {
  deleteLogins,
  keepForJob,
  keepLogins,
  type Logins,
  readLogins,
  requireFit,
  writeLogins,
} from "../fetch/login.ts";
import { hiddenSettings, loginOf, revealed } from "../fetch/login-settings.ts";
import { keepProxyLogin, shownProxy, withProxyLogin } from "../fetch/proxy.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import type { Topic, TopicDefinition } from "./definition.ts";

/** Under this name a topic's cookies, and the passwords of its seeds and its proxy, are kept. */
export const loginsOwner = (topicId: string): string => `topic/${topicId}`;
const headersOwner = (topicId: string): string => `topic-headers/${topicId}`;

function joined(passwords: Logins, headers: Logins): Logins {
  const both = Object.entries(headers).map(([origin, login]) => [origin, { ...passwords[origin], ...login }]);
  return { ...passwords, ...Object.fromEntries(both) };
}

/** The login that `crawl.headers` and `crawl.cookie` give. It is for the first seed's origin alone. */
export async function headerLogins(
  platform: Platform,
  { name, seeds: [first], crawl }: TopicDefinition,
  saved: Topic | undefined,
): Promise<Logins> {
  const given = loginOf(crawl);
  if (Object.keys(given).length === 0) return {};
  if (!first) throw new Refusal(`${name}: headers and cookie are sent to the first seed's site, so give a seed.`);
  const { origin } = new URL(first);
  const login = await revealed(
    name,
    given,
    async () => saved && (await readLogins(platform, headersOwner(saved.id)))[origin],
  );
  requireFit({ [origin]: login });
  return { [origin]: login };
}

/** Moves the secrets of a definition that has just been saved under `id` to Secrets. */
export async function keepIdentity(
  platform: Platform,
  id: string,
  { seeds, crawl }: TopicDefinition,
  headers: Logins,
  before: Topic | undefined,
): Promise<void> {
  await keepLogins(platform, loginsOwner(id), seeds);
  await keepProxyLogin(platform, loginsOwner(id), crawl.proxy, before?.crawl.proxy);
  const kept = before?.crawl.headers ? await readLogins(platform, headersOwner(id)) : {};
  if (JSON.stringify(kept) === JSON.stringify(headers)) return;
  await writeLogins(platform, headersOwner(id), headers);
  await deleteCookies(platform, loginsOwner(id));
}

export async function identityOfTopic(platform: Platform, { id, crawl }: Topic): Promise<OwnIdentity> {
  const identity = await readIdentity(platform, loginsOwner(id), crawl.proxy);
  const headers = crawl.headers ? await readLogins(platform, headersOwner(id)) : {};
  return { ...identity, logins: joined(identity.logins, headers) };
}

/** A draft as a job's input. `owner` names the secrets that were taken out of it, or lent by the saved topic. */
export async function sealTopic(
  platform: Platform,
  draft: TopicDefinition,
  saved: Topic | undefined,
): Promise<{ definition: TopicDefinition; owner?: string }> {
  const savedOwner = saved && loginsOwner(saved.id);
  const passwords = savedOwner ? await readLogins(platform, savedOwner) : {};
  const logins = joined(passwords, await headerLogins(platform, draft, saved));
  const proxy = await withProxyLogin(platform, savedOwner, draft.crawl.proxy);
  const crawl = { ...draft.crawl, ...hiddenSettings({}), proxy: shownProxy(proxy) };
  const definition = { ...draft, seeds: [], crawl };
  if (Object.keys(logins).length === 0 && proxy === crawl.proxy) return { definition };
  const owner = await keepForJob(platform, logins);
  await keepProxyLogin(platform, owner, proxy);
  return { definition, owner };
}

export async function deleteTopicIdentity(platform: Platform, topicId: string): Promise<void> {
  await deleteIdentity(platform, loginsOwner(topicId));
  await deleteLogins(platform, headersOwner(topicId));
}
