import { unchecked } from "../../shared/api/client.ts";
import type { ReplyOf } from "../../shared/api/types.ts";
import { nameFromText, nameFromUrl, nameGiver, pageKey } from "../../shared/monitor/names.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { parseInput, urlSchema } from "../../shared/text/schema.ts";
import type { Context } from "../context.ts";

/** Keys of a price watch, from the command's options. */
export type Settings = Record<string, string | undefined>;

interface Group {
  product: string;
  urls: string[];
}

/** Each must pass for the other, so that a phone and its larger capacity stay apart. */
async function areSame(a: string, b: string): Promise<boolean> {
  const { matchNames } = await import("../../shared/price/match/match.ts");
  const matches = [matchNames(a, b), matchNames(b, a)];
  return matches.some(({ verdict }) => verdict === "same") && !matches.some(({ differs }) => differs);
}

/** The pages by the product that they sell. One that sells none is reported. */
async function groupsOf({ api, out }: Context, urls: string[], asOne: boolean): Promise<Group[]> {
  const sources = urls.map((url) => ({ kind: "url" as const, id: url, url }));
  const groups: Group[] = [];
  let place = 0;
  for await (const read of api.results(await api.call("POST /api/prices/read", { body: { sources } }))) {
    const url = urls[place++]!;
    if ("error" in read) out.failure(read);
    else if (read.amount === null && read.availability === null) out.failure({ id: read.id, error: read.doubt! });
    else {
      const product = read.name ?? nameFromUrl(url);
      const fits = await Promise.all(groups.map((group) => asOne || areSame(group.product, product)));
      const group = groups[fits.indexOf(true)];
      if (group) group.urls.push(url);
      else groups.push({ product, urls: [url] });
    }
  }
  return groups;
}

/** Makes a price watch for each product that the pages sell. One that is watched already gains the pages. */
export async function saveUrls(
  context: Context,
  given: string[],
  settings: Settings,
): Promise<ReplyOf<"POST /api/prices">[]> {
  const { api } = context;
  const addresses = [...new Set(given.map((url) => parseInput(urlSchema, url)))];
  const groups = settings.product
    ? [{ product: settings.product, urls: addresses }]
    : await groupsOf(context, addresses, settings.name !== undefined);
  const { prices } = await api.call("GET /api/prices");
  const freeName = nameGiver(prices.map(({ name }) => name));
  const saved = [];
  for (const { product, urls } of groups) {
    const named = prices.filter(({ name }) => !settings.name || name === settings.name.trim().toLowerCase());
    const fits = await Promise.all(named.map((watch) => areSame(watch.product, product)));
    const known = named[fits.indexOf(true)];
    if (settings.name && named[0] && !known)
      throw new Refusal(`"${named[0].name}" watches ${named[0].product}. Choose another name, or remove it first.`);
    const view = known && (await api.call("GET /api/prices/{name}", { params: { name: known.name } }));
    const before = view?.definition ?? { name: freeName(nameFromText(product) || "product"), product, urls: [] };
    const shops = new Map(before.urls.map((shop) => [pageKey(shop.url), shop]));
    for (const url of urls) shops.set(pageKey(url), { ...shops.get(pageKey(url)), url });
    const schedule = settings.every && { cron: undefined, timezone: undefined };
    const body = { ...before, ...schedule, ...settings, urls: [...shops.values()] };
    saved.push(await api.call("POST /api/prices", { body: unchecked(body), query: { revision: view?.revision } }));
  }
  return saved;
}
