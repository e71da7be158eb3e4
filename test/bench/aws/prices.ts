import { MEMORY_MB } from "../../../infra/sizes.ts";
import type { FunctionName } from "../../../shared/adapters/aws/deployment.ts";

/** US dollars for one of each, in US East, with no free tier. */
const PRICES = {
  writeUnits: 0.625e-6,
  readUnits: 0.125e-6,
  s3Puts: 5e-6,
  s3Gets: 0.4e-6,
  sqsRequests: 0.4e-6,
  apiRequests: 3.5e-6,
  invocations: 0.2e-6,
  gbSeconds: 0.0000133,
  logBytes: 0.5 / 2 ** 30,
};

export type Usage = Record<keyof typeof PRICES, number>;

export const PUT_IN_WRITE_UNITS = PRICES.s3Puts / PRICES.writeUnits;

export const usageOf = (count: (name: keyof Usage) => number) =>
  Object.fromEntries(Object.keys(PRICES).map((name) => [name, count(name as keyof Usage)])) as Usage;
export const scaled = (usage: Usage, factor: number) => usageOf((name) => usage[name] * factor);
const dollars = (usage: Usage) => Object.entries(PRICES).reduce((sum, [name, price]) => sum + usage[name] * price, 0);

/** No emulator knows how long Lambda takes, so these are assumed. A crawl runs for as long as its pace makes it. */
export const ASSUMED_SECONDS = { indexPage: 0.02, embedPage: 0.03, search: 0.1, check: 1, tick: 0.2 };

export const gbSeconds = (name: FunctionName, seconds: number) => (MEMORY_MB[name] / 1024) * seconds;

export const brief = (value: number) => Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 6 });

export function report(label: string, each: Usage, count: number) {
  const parts = Object.entries(each).flatMap(([name, amount]) =>
    amount > 0 ? `${brief(amount)} ${name} ($${(amount * count * PRICES[name]).toFixed(2)})` : [],
  );
  console.log(`  ${label}: $${dollars(scaled(each, count)).toFixed(2)}\n    each: ${parts.join(", ")}`);
}
