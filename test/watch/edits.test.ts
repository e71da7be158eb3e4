import { expect, test } from "vitest";
import { reply } from "../support/site.ts";
import { lines, quotes, sidesOf, watching } from "./support.ts";

const notice = (text: string, clock: string) => `<main><p class=notice>${text}</p><p class=clock>${clock}</p></main>`;
const cell = (column: string) => ({ row: "tom.com", column });

test.each([
  [{ ignore: [".clock"] }, "The text changed: 1 line added, 1 line removed"],
  [{ css: ".notice" }, "The text changed: 1 line added, 1 line removed"],
  [{ values: { notice: { css: ".notice" } } }, "notice went from Open to Closed"],
  [{ pattern: "(Open|Closed)" }, "group 1 went from Open to Closed"],
])("a change made just before the edit %j is still reported", async (edit, message) => {
  const { api, params, site, save, see } = await watching();
  await see(notice("Open", "noon"));
  site.pages["/page"] = notice("Closed", "dusk");
  await save(edit);
  expect(await see()).toMatchObject({ changed: true, alerts: [{ message }] });
  const { difference } = await api.call("GET /api/watches/{watch}/history/{version}", {
    params: { ...params, version: "2" },
  });
  expect(sidesOf(difference).join()).toMatch(/^[^\n]*Open,[^\n]*Closed$/);
});

test("an edit that leaves out all that changed raises no alert, and the next change does", async () => {
  const { save, see, countsOver } = await watching();
  await see(notice("Open", "noon"));
  await save({ ignore: [".clock"] });
  expect(await countsOver(notice("Open", "dusk"), notice("Closed", "dusk"))).toEqual([0, 1]);
});

test("a part that moved while it was not watched is no change when an edit takes it in", async () => {
  const { save, countsOver } = await watching({ values: { price: cell("Price") } });
  await countsOver(quotes("2", "50"), quotes("2", "70"));
  await save({ values: { price: cell("Price"), volume: cell("Volume") } });
  expect(await countsOver(quotes("2", "70"), quotes("2", "80"))).toEqual([0, 1]);
});

test("a change is kept through an edit and an outage that both come before its check", async () => {
  const { save, countsOver } = await watching({ ignore: [".clock"] });
  await countsOver(notice("Open", "noon"), notice("Open", "dusk"));
  await save({ ignore: [".clock", ".advert"] });
  expect(await countsOver(reply(403), notice("Closed", "dawn"))).toEqual([0, 1]);
});

test("drift goes on counting through an edit that leaves the number as it was", async () => {
  const { save, countsOver } = await watching({
    values: { price: cell("Price") },
    rules: ["if (percent(drift(price)) > 5) notify()"],
  });
  await countsOver(quotes("100"), quotes("104"));
  await save({ ignore: [".advert"] });
  expect(await countsOver(quotes("104"), quotes("106"))).toEqual([0, 1]);
});

test("a new address starts afresh", async () => {
  const { site, save, see } = await watching();
  await see(lines("Oslo"));
  site.pages["/other"] = lines("Kiel");
  await save({ url: `${site.url}/other` });
  expect(await see()).toMatchObject({ changed: false, alerts: [], note: "First reading." });
});
