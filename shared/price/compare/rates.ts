import { Decimal } from "decimal.js";
import { fetchPage } from "../../fetch/fetch-page.ts";
import { readIdentity } from "../../fetch/identity.ts";
import type { Platform } from "../../ports/platform.ts";
import { readRecord, writeRecord } from "../../ports/records.ts";
import { DAY, HOUR } from "../../text/duration.ts";
import { hashText } from "../../text/hash.ts";
import type { Rate, State } from "../check/state.ts";
import type { PriceWatch } from "../definition.ts";
import { loginOwner } from "../store.ts";

const ECB_URL = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-daily.xml";
const FRESH_MS = 6 * HOUR;
/** Past this, offers are better grouped by currency than converted. */
const USABLE_MS = 7 * DAY;

interface DailyRates {
  fetchedAt: number;
  day: string;
  perEuro: Record<string, string>;
}

function parseDaily(xml: string, fetchedAt: number): DailyRates | undefined {
  const day = /time=["'](\d{4}-\d\d-\d\d)/.exec(xml)?.[1];
  const rates = [...xml.matchAll(/currency=["']([A-Z]{3})["']\s+rate=["'](\d+(?:\.\d+)?)["']/g)]
    .slice(0, 200)
    .filter(([, , rate]) => Number(rate) > 0)
    .map(([, code, rate]) => [code, rate]);
  return day && rates.length > 0
    ? { fetchedAt, day, perEuro: { EUR: "1", ...Object.fromEntries(rates.reverse()) } }
    : undefined;
}

/** The ECB's rates, shared by all watches, or why there are none. */
async function dailyRates(platform: Platform, url: string, { name, proxy }: PriceWatch): Promise<DailyRates | string> {
  const key = { pk: "price/rates", sk: String(hashText(url)) };
  const now = platform.now();
  const kept = await readRecord<DailyRates>(platform.table, key);
  if (kept && now - kept.fetchedAt < FRESH_MS) return kept;
  const identity = await readIdentity(platform, loginOwner(name), proxy);
  const fetched = await fetchPage(platform, url, { ...identity, ignoreRobots: true, retries: 1 });
  const daily = fetched.kind === "page" ? parseDaily(fetched.body.toString(), now) : undefined;
  if (daily) await writeRecord(platform.table, key, daily);
  const usable = daily ?? (kept && now - kept.fetchedAt < USABLE_MS ? kept : undefined);
  return usable ?? `${url} gave ${"reason" in fetched ? fetched.reason : "none"}`;
}

/** The rates for a watch's shops. The ECB is asked only when conversion needs a rate that the user did not give. */
export async function conversionFor(
  platform: Platform,
  watch: PriceWatch,
  { shops }: State,
): Promise<State["conversion"]> {
  const to = watch.convertTo;
  if (!to) return undefined;
  const rates: Record<string, Rate> = {};
  for (const [code, rate] of Object.entries(watch.rates ?? {}))
    rates[code.trim().toUpperCase()] = { rate, source: "your rate" };
  delete rates[to];
  const needed = [...new Set(shops.flatMap(({ last }) => last?.currency ?? []))].filter(
    (code) => code !== to && !rates[code],
  );
  if (needed.length === 0) return { to, rates };
  const daily = await dailyRates(platform, watch.ratesUrl ?? (process.env.VORTAL_ECB_URL || ECB_URL), watch);
  for (const code of needed) {
    if (typeof daily === "string" || !daily.perEuro[code] || !daily.perEuro[to]) continue;
    const rate = new Decimal(daily.perEuro[to]).div(daily.perEuro[code]).toSignificantDigits(6).toFixed();
    rates[code] = { rate, source: `ECB ${daily.day}` };
  }
  const lacking = needed.filter((code) => !rates[code]).join(", ");
  const cause = typeof daily === "string" ? daily : "the ECB publishes none";
  return {
    to,
    rates,
    problem: lacking ? `There is no rate from ${lacking} to ${to}: ${cause}. Give one under rates.` : undefined,
  };
}
