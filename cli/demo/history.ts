import type { Client } from "../../shared/api/node-client.ts";
import type { BodyOf, JobTicket } from "../../shared/api/types.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import { DAY } from "../../shared/text/duration.ts";
import { DAYS, type SampleSite } from "./site.ts";

const watchesOf = (site: string): BodyOf<"POST /api/watches"> => [
  {
    name: "tanker rates",
    url: `${site}rates.html`,
    tags: ["market"],
    values: { vlcc: { row: "VLCC", column: "Rate" }, suezmax: { row: "Suezmax", column: "Rate" } },
    rules: ['if (percent(vlcc) > 5) notify("VLCC rates jumped to {vlcc} dollars a day")'],
  },
  { name: "market comment", url: `${site}rates.html`, css: "#comment", tags: ["market"] },
  {
    name: "bunker index",
    url: `${site}port.json`,
    values: { index: { json: "$.bunkerIndex" } },
    rules: ["if (rises(index, 1.083)) notify()"],
    tags: ["port"],
  },
  { name: "jobs", url: `${site}jobs.html`, items: { css: "li.job" } },
  { name: "tides", url: `${site}tides.html`, tags: ["port"] },
];

const priceWatchOf = (site: string): BodyOf<"POST /api/prices"> => ({
  name: "marine-radio",
  product: "Petrel VX40 marine radio",
  urls: ["chandlery", "northlight", "boatbits", "case"].map((shop) => `${site}shops/${shop}.html`),
  below: "200 USD",
  discover: "never",
});

/** Makes the demo's watches, and checks them through the site's last days with the platform's clock set back. */
export async function watchPastDays(api: Client, platform: Platform, site: SampleSite): Promise<void> {
  const finish = async (ticket: Promise<JobTicket>): Promise<void> => {
    for await (const _ of api.results(await ticket));
  };
  site.day = 0;
  platform.now = () => Date.now() - (DAYS - 1 - site.day) * DAY;
  const { watches } = await api.call("POST /api/watches", { body: watchesOf(site.url) });
  const { name } = await api.call("POST /api/prices", { body: priceWatchOf(site.url) });
  for (let day = 0; day < DAYS; day++) {
    site.day = day;
    await Promise.all([
      finish(api.call("POST /api/watch-checks", { body: { names: watches.map((watch) => watch.name) } })),
      finish(api.call("POST /api/prices/{name}/check", { params: { name } })),
    ]);
  }
}
