import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { backup as alertBackup } from "../../shared/alert/backup.ts";
import { alertKey, refOf } from "../../shared/alert/store.ts";
import { upgradeStore } from "../../shared/jobs/format.ts";
import { writeRecord } from "../../shared/ports/records.ts";
import { backup } from "../../shared/price/backup.ts";
import { addPoints } from "../../shared/price/history.ts";
import { serveSite } from "../support/site.ts";
import { startVortal } from "../support/vortal.ts";
import { BUY, behindLogin, checkPrices, jsonLd, PRODUCT, productPage } from "./shops.ts";

const shown = (price, lang = "en-US") => productPage(`<p class="price">${price}</p>${BUY}`, { lang });
const marked = (offer) =>
  productPage(BUY, { head: jsonLd({ "@type": "Product", name: PRODUCT, offers: { "@type": "Offer", ...offer } }) });
const usd = (price, more = {}) => ({ price, priceCurrency: "USD", ...more });

/** The release that wrote format-1.jsonl read these as 240.00, 3459, 300, 0.00 and 17.01. */
const PAGES = {
  plain: shown("$240.00"),
  fuel: shown("$3.459"),
  regular: marked({ priceSpecification: [usd("300", { priceType: "https://schema.org/RegularPrice" }), usd("200")] }),
  tiny: marked(usd("0.0045")),
  sub: productPage(
    `<p>Acquisto periodico <span class="price">17,01 €</span></p>
     <p>Acquisto singolo <span class="price">18,90 €</span></p>${BUY}`,
    { lang: "it" },
  ),
};

async function asStore(platform, records) {
  const put = (pk, sk, record) => writeRecord(platform.table, { pk, sk }, record);
  for (const { type, state, ...record } of records) {
    if (type === "series") await addPoints(platform, record.name, record);
    else if (type === "alert") await writeRecord(platform.table, alertKey(refOf(record.alert)), record.alert);
    else {
      await put("price", record.definition.name, record);
      await put("task/price.check", record.definition.name, { state });
    }
  }
  // Twice, as after an upgrade that was cut short.
  for (const _ of [1, 2]) {
    await put("store", "format", 1);
    await upgradeStore(platform);
  }
}

async function asBackup(platform, records) {
  await alertBackup.restore(
    platform,
    records.filter(({ type }) => type === "alert"),
  );
  await backup.restore(
    platform,
    records.filter(({ type }) => type !== "alert"),
  );
}

describe.each([
  ["store", asStore],
  ["backup", asBackup],
])("a %s of format 1", (_, open) => {
  async function opened(edit = (_) => {}) {
    const vortal = startVortal();
    const pages = { ...PAGES };
    const site = await serveSite(
      Object.fromEntries(Object.keys(pages).map((name) => [`/${name}`, behindLogin(() => pages[name])])),
    );
    const lines = readFileSync(new URL("format-1.jsonl", import.meta.url), "utf8")
      .trim()
      .split("\n");
    const records = lines.map((line) => JSON.parse(line.replaceAll(":18741", `:${new URL(site.url).port}`)).record);
    edit(records);
    await open(vortal.platform, records);
    return { ...vortal, pages };
  }

  test("keeps its offers, history and alerts, and shows no password", async () => {
    const { api, platform } = await opened();
    const params = { name: "plain" };
    const view = await api.call("GET /api/prices/{name}", { params });
    const history = await api.call("GET /api/prices/{name}/history", { params });
    const { alerts } = await api.call("GET /api/alerts");
    expect([view.offers, history.series]).toMatchObject([[{ amount: "240.00" }], [{ points: [{ amount: "240.00" }] }]]);
    expect(alerts.map(({ message }) => message)).toContain("240.00 USD at 127.0.0.1: below your target of 250 USD");
    expect(JSON.stringify([view, history, alerts, await backup.export(platform, "fuel")])).not.toMatch(/secret|ann/);
  });

  test("takes what the new reader reads without an alert, and measures later falls from that", async () => {
    const { api, pages } = await opened();
    const checked = await Promise.all(Object.keys(PAGES).map((name) => checkPrices(api, name)));
    expect(checked.map(({ offers }) => offers[0].amount)).toEqual(["240.00", "3.459", "200", "0.0045", "18.90"]);
    expect(checked.flatMap(({ alerts, offers }) => [...alerts, ...(offers[0].change ? offers : [])])).toEqual([]);
    pages.fuel = shown("$3.113");
    expect((await checkPrices(api, "fuel")).alerts[0].message).toContain("down 10% from 3.459 USD");
  });

  test("reports one shop's fall in the check that corrects another", async () => {
    const { api, pages } = await opened((records) => {
      const [plain, fuel] = ["plain", "fuel"].map((name) =>
        records.find(({ definition }) => definition?.name === name),
      );
      plain.definition.urls.push(...fuel.definition.urls);
      plain.state.shops.push(...fuel.state.shops);
      Object.assign(fuel.state.shops[0].last, { amount: "2.20" });
      Object.assign(plain.state.marks.USD, { reported: "2.20", lowest: "2.20" });
    });
    Object.assign(pages, { plain: shown("$198.00"), fuel: shown("$220.00") });
    expect((await checkPrices(api, "plain")).alerts).toEqual([
      { message: expect.stringContaining("down 10% from 220 USD") },
    ]);
  });

  test.each(["$216.00", "<del>$240.00</del> $216.00"])("reports a fall to %s across the upgrade", async (price) => {
    const { api, pages } = await opened();
    pages.plain = shown(price);
    expect((await checkPrices(api, "plain")).alerts[0].message).toContain("down 10% from 240 USD");
  });
});
