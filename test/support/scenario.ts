import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runCommand } from "./command.ts";
import { html, serveSite } from "./site.ts";
import { temporaryFolder } from "./vortal.ts";

export const RECIPIENT = "scenario@example.org";

const shop = (price: string) =>
  `<title>Acme QX-700 radio</title><h1>Acme QX-700 radio</h1><p class="price">$${price}</p><button>Add to cart</button>
   <script type="application/ld+json">${JSON.stringify({ "@type": "Product", name: "Acme QX-700 radio", offers: { price, priceCurrency: "USD" } })}</script>`;

/** Runs commands on one deployment, and gives their JSON lines. */
export const commandsOn =
  (where: string[], env?: Record<string, string>) =>
  async (...args: string[]) => {
    const { status, stderr, lines } = await runCommand([...args, ...where, "--json"], env);
    expect(status, `vortal ${args.join(" ")}: ${stderr}`).toBe(0);
    return lines;
  };

type Vortal = ReturnType<typeof commandsOn>;

/** What the scenario leaves behind, as a user would see it. */
export async function lookAround(vortal: Vortal) {
  const [[search], history, [{ offers }]] = await Promise.all([
    vortal("search", "scenario", "tanker"),
    vortal("watch", "history", "scenario-rate"),
    vortal("price", "show", "scenario-radio"),
  ]);
  return {
    hits: search.hits.map(({ title, snippet }) => ({ title, snippet })),
    versions: history.map(({ values }) => values.rate.text),
    amounts: offers.map(({ amount }) => Number(amount)),
  };
}

export const AFTER_SCENARIO = {
  hits: [{ title: "VLCC", snippet: expect.stringContaining("tanker") }],
  versions: ["61", "55"],
  amounts: [240, 280],
};

/** Crawl, search, watch, price and alert, through the command alone. */
export async function playScenario(vortal: Vortal, mailed: () => Promise<{ text: string }[]> | { text: string }[]) {
  const rates = (rate: number) => `<table><tr><th>Route<th>Rate<tr><td>Gulf<td>${rate}</table>`;
  const site = await serveSite({
    "/": html("Shipping", "Shipping and freight news.", ["/vlcc", "/soup"]),
    "/vlcc": html("VLCC", "A VLCC is a very large tanker."),
    "/soup": html("Soup", "Enough pea soup to fill a tanker."),
    "/rates": rates(55),
    "/north": shop("300.00"),
    "/south": shop("280.00"),
  });
  const folder = temporaryFolder();
  const file = (name: string, definition: object) => {
    writeFileSync(join(folder, name), JSON.stringify(definition));
    return join(folder, name);
  };
  const notify = [RECIPIENT];
  const topic = { name: "scenario", defining: ["VLCC"], positive: ["shipping", "freight"], seeds: [site.url] };
  const watch = {
    name: "scenario-rate",
    url: `${site.url}/rates`,
    every: "1d",
    values: { rate: { row: "Gulf", column: "Rate" } },
    notify,
  };
  const price = {
    name: "scenario-radio",
    product: "Acme QX-700 radio",
    urls: [`${site.url}/north`, `${site.url}/south`],
    below: "250 USD",
    discover: "never",
    notify,
  };

  expect(await vortal("crawl", file("topic.yaml", topic))).toMatchObject([{ fetched: 3, indexed: 2 }]);
  await vortal("watch", "add", file("watch.yaml", { ...watch, rules: ['if (rate > 60) notify("Gulf is at {rate}")'] }));
  await vortal("price", "add", file("price.yaml", price));
  await vortal("watch", "check", watch.name);
  await vortal("price", "check", price.name);
  expect(await mailed()).toEqual([]);

  Object.assign(site.pages, { "/rates": rates(61), "/north": shop("240.00") });
  await vortal("watch", "check", watch.name);
  await vortal("price", "check", price.name);

  const allMail = async () => (await mailed()).map(({ text }) => text).join();
  await expect.poll(allMail, { timeout: 90_000 }).toMatch(/^(?=.*Gulf is at 61)(?=.*240)/s);
  expect(await lookAround(vortal)).toEqual(AFTER_SCENARIO);
}
