import { expect, test } from "vitest";
import { serveMail } from "../support/mail.ts";
import { quotes, TOM_PATTERN, table, watching } from "./support.ts";

const R1 = "R1: If (modified()) notify();";
const R2 = "R2: If (modified()) download();";
const R3 = "R3 : If (new(2)>2.0) notify();";
const R4 = "R4 : If (new(2)-old(2) ≥ 0.1) notify()";

test("Example 1: when tom.com passes 2, one mail comes with the old value, the new one and a link", async () => {
  const { platform, site, see } = await watching({ pattern: TOM_PATTERN, rules: [R3], notify: "me@example.org" });
  const { mails } = await serveMail(platform);
  expect(await see(quotes("1.95"))).toMatchObject({ state: "ok", changed: false, alerts: [] });
  expect(await see(quotes("2.10"))).toMatchObject({
    changed: true,
    values: { 1: { text: "tom.com", number: null }, 2: { text: "2.10", number: "2.10" } },
    alerts: [{ rule: R3, message: "group 2 went from 1.95 to 2.10" }],
  });
  expect(await see(quotes("2.10", "9,000"))).toMatchObject({ changed: false, alerts: [] });
  expect(mails).toMatchObject([{ to: ["me@example.org"] }]);
  for (const part of ["1.95", "2.10", `${site.url}/page`]) {
    expect(mails[0].text).toContain(part);
    expect(mails[0].html).toContain(part);
  }
});

test("R1 to R4 run as the paper prints them", async () => {
  const { api, params, see } = await watching({ pattern: TOM_PATTERN, rules: [R1, R2, R3, R4] });
  const fired = async (price: string) => (await see(quotes(price))).alerts.map(({ rule }) => rule);
  expect(await fired("2.20")).toEqual([R3]);
  expect(await fired("0.2")).toEqual([R1]);
  expect(await fired("0.3")).toEqual([R1, R4]);
  expect(await fired("0.30")).toEqual([]);
  const { versions } = await api.call("GET /api/watches/{watch}/downloads", { params });
  expect(versions).toHaveLength(2);
  const version = String(versions[0].version);
  const saved = await api.request("GET /api/watches/{watch}/history/{version}/page", {
    params: { ...params, version },
  });
  expect(await saved.text()).toBe(quotes("0.3"));
});

test("Algorithm 1: a number alerts above n%, a string on any change, and zero on any move", async () => {
  const { countsOver } = await watching({ values: { cell: { row: 2, column: 2, threshold: "5%" } } });
  const pages = ["100", "105", "111", "111.0", "0", "0.01", "closed", "open"].map((cell) =>
    table([
      ["a", "b"],
      ["c", cell],
    ]),
  );
  expect(await countsOver(...pages)).toEqual([0, 0, 1, 0, 1, 1, 1, 1]);
});
