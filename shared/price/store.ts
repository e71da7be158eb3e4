import { checkRecipients } from "../alert/webhooks.ts";
import { deleteIdentity } from "../fetch/identity.ts";
import { keepLogins, loginsIn, requireFit, withoutLoginsIn } from "../fetch/login.ts";
import { keepProxyLogin } from "../fetch/proxy.ts";
import { checkSoon } from "../monitor/monitor.ts";
import { pageKey } from "../monitor/names.ts";
import { checkSelector } from "../page/select.ts";
import type { Platform } from "../ports/platform.ts";
import { listRecords, readRecord, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { hasWebProvider } from "../providers/search.ts";
import { hashText } from "../text/hash.ts";
import { checkField, Refusal } from "../text/refusal.ts";
import { requireRevision } from "../text/revision.ts";
import { getTopic, listTopics } from "../topic/store.ts";
import { removeTask } from "../work/due.ts";
import { PRICE_CHECK } from "./check/state.ts";
import { type GivenShop, MAX_SHOPS, type PriceWatch } from "./definition.ts";
import { deleteHistory } from "./history.ts";
import { isOtherProduct } from "./shops/identity.ts";

export interface StoredWatch {
  definition: PriceWatch;
  /** Shops that were added or dropped one by one, which saving the file again must not undo. */
  added: GivenShop[];
  dropped: string[];
  /** When the user last asked to look for shops. */
  searchAskedAt?: number;
  paused?: "by-user";
  /** Earlier alerts under its name were a removed watch's. Unknown for one of store format 1. */
  createdAt?: number;
}

export const PRICE_WATCHES = "price";
const MAX_DROPPED = 100;

export const keyOf = (name: string): Key => ({ pk: PRICE_WATCHES, sk: name.trim().toLowerCase().slice(0, 100) || "-" });

const unknown = (name: string): Refusal =>
  new Refusal(`There is no price watch named "${name}". See them with: vortal price list`, "not-found");

const isAmong = (urls: string[], url: string): boolean => urls.some((other) => pageKey(other) === pageKey(url));
const urlsOf = (shops: GivenShop[]): string[] => shops.map(({ url }) => url);

/** Hashed, since a secret's name takes fewer characters than a watch's. */
export const loginOwner = (name: string): string => `price/${hashText(name)}`;

/** The addresses that a watch fetches. */
export const addressesOf = ({ definition: { urls, ratesUrl }, added }: StoredWatch): string[] =>
  urlsOf([...urls, ...added]).concat(ratesUrl ?? []);

/** The definition with the shops that were added and dropped since. */
export function watchOf({ definition, added, dropped }: StoredWatch): PriceWatch {
  const exclude = [...new Set([...definition.exclude, ...dropped])].filter((url) => !isAmong(urlsOf(added), url));
  const urls = new Map([...definition.urls, ...added].map((shop) => [pageKey(shop.url), shop]));
  return { ...definition, urls: [...urls.values()].filter(({ url }) => !isAmong(exclude, url)), exclude };
}

export const findPriceWatch = ({ table }: Platform, name: string): Promise<StoredWatch | undefined> =>
  readRecord(table, keyOf(name));

export async function getPriceWatch(platform: Platform, name: string): Promise<StoredWatch> {
  const stored = await findPriceWatch(platform, name);
  if (!stored) throw unknown(name);
  return stored;
}

export const listPriceWatches = ({ table }: Platform): Promise<StoredWatch[]> => listRecords(table, PRICE_WATCHES);

/** Changes a watch, moves its passwords to Secrets, and has it checked soon unless it is paused. */
export async function storeWatch(
  platform: Platform,
  name: string,
  change: (current: StoredWatch | undefined) => StoredWatch,
): Promise<StoredWatch> {
  let addresses: string[] = [];
  let proxies: [given?: string, before?: string] = [];
  const stored = await updateRecord<StoredWatch, StoredWatch>(platform.table, keyOf(name), (current) => {
    const next = change(current);
    if (watchOf(next).urls.length > MAX_SHOPS)
      throw new Refusal(`A price watch takes ${MAX_SHOPS} shops. Drop one first.`);
    if (JSON.stringify(next).length > 100_000)
      throw new Refusal("A price watch's addresses may take 100 KB in all.", "too-large");
    addresses = addressesOf(next);
    proxies = [next.definition.proxy, current?.definition.proxy];
    requireFit(loginsIn(addresses));
    return withoutLoginsIn(next);
  });
  await keepLogins(platform, loginOwner(stored.definition.name), addresses);
  await keepProxyLogin(platform, loginOwner(stored.definition.name), proxies[0], proxies[1]);
  await checkSoon(platform, PRICE_CHECK, stored.definition.name, stored);
  return stored;
}

const changeWatch = (
  platform: Platform,
  name: string,
  change: (current: StoredWatch) => Partial<StoredWatch>,
): Promise<StoredWatch> =>
  storeWatch(platform, name, (current) => {
    if (!current) throw unknown(name);
    return { ...current, ...change(current) };
  });

async function canFindShops(platform: Platform, { discover }: PriceWatch): Promise<boolean> {
  return discover !== "never" && ((await hasWebProvider(platform)) || (await listTopics(platform)).length > 0);
}

/** `isEdit`: the definition was made from `watchOf(current)`, and so has the last word on added and dropped shops too. */
function savedOver(current: StoredWatch, given: PriceWatch, isEdit: boolean): StoredWatch {
  const listed = urlsOf(given.urls);
  const isTypedBack = (url: string): boolean =>
    isAmong(listed, url) &&
    isAmong(watchOf(current).exclude, url) &&
    (isEdit || isAmong(current.dropped, url) || !isAmong(urlsOf(current.definition.urls), url));
  const definition = { ...given, exclude: given.exclude.filter((url) => !isTypedBack(url)) };
  const [before, after] = [current.definition.product, given.product];
  if (before && after && isOtherProduct(before, after)) {
    // A yes was to the old product.
    const isAdded = ({ url, title }: GivenShop): boolean => title !== undefined || isAmong(urlsOf(current.added), url);
    const urls = given.urls.map((shop) => (isAdded(shop) ? { url: shop.url, css: shop.css } : shop));
    return { definition: { ...definition, urls }, added: [], dropped: [] };
  }
  const outlasts = (url: string): boolean => !isEdit && !isAmong([...given.exclude, ...listed], url);
  return {
    definition,
    added: current.added.filter(({ url }) => outlasts(url)),
    dropped: current.dropped.filter(outlasts),
  };
}

/** Saving a name again changes its definition and keeps its history. */
export async function savePriceWatch(
  platform: Platform,
  definition: PriceWatch,
  revision?: string,
): Promise<StoredWatch> {
  const { name, urls, topics, notify } = definition;
  await checkField("notify", () => checkRecipients(platform, notify));
  for (const topic of topics) await getTopic(platform, topic);
  for (const { css } of urls) if (css) checkSelector(css);
  if (urls.length === 0 && !(await canFindShops(platform, definition))) {
    throw new Refusal(
      definition.discover === "never"
        ? "With discover: never, the shops' pages must be listed under urls."
        : "There is nowhere to look for shops. List their pages under urls, crawl a topic that covers them, " +
            "or choose a web search provider with: vortal provider set searxng --url URL",
    ).at("urls", "List at least one shop's page: there is nowhere else to look for shops.");
  }
  return storeWatch(platform, name, (current) => {
    requireRevision(revision, current && watchOf(current), `price watch "${name}"`);
    const saved = current
      ? savedOver(current, definition, revision !== undefined)
      : { definition, added: [], dropped: [] };
    return {
      ...saved,
      paused: current?.paused,
      createdAt: current ? current.createdAt : platform.now(),
      searchAskedAt: platform.now(),
    };
  });
}

/** Takes a page as a shop whatever its name says, which also overrules a rejection. */
export async function addShop(platform: Platform, name: string, shop: GivenShop): Promise<StoredWatch> {
  if (shop.css) checkSelector(shop.css);
  return changeWatch(platform, name, ({ added, dropped }) => ({
    added: [...added.filter(({ url }) => !isAmong([shop.url], url)), { ...shop, keep: true }],
    dropped: dropped.filter((url) => !isAmong([shop.url], url)),
  }));
}

export const dropShop = (platform: Platform, name: string, gone: string): Promise<StoredWatch> =>
  changeWatch(platform, name, ({ added, dropped }) => ({
    added: added.filter(({ url }) => !isAmong([gone], url)),
    dropped: [...new Set([...dropped, gone])].slice(-MAX_DROPPED),
  }));

export const askForSearch = (platform: Platform, name: string): Promise<StoredWatch> =>
  changeWatch(platform, name, () => ({ searchAskedAt: platform.now() }));

export const setPaused = (platform: Platform, name: string, paused: boolean): Promise<StoredWatch> =>
  changeWatch(platform, name, () => ({ paused: paused ? "by-user" : undefined }));

export async function removePriceWatch(platform: Platform, given: string): Promise<void> {
  const { name } = (await getPriceWatch(platform, given)).definition;
  await removeTask(platform, PRICE_CHECK, name);
  await deleteHistory(platform, name);
  await deleteIdentity(platform, loginOwner(name));
  await platform.table.delete([keyOf(name)]);
}
