import { post, rssOf } from "./lists.ts";
import { lines, table } from "./support.ts";

/** The address that the watches in test/fixtures/watches-1* were saved with. */
export const SITE = { host: "127.0.15.16", port: 18716 };

const rates = (rate: string) => [
  ["Route", "Rate"],
  ["Gulf", rate],
];

/**
 * Watches that release 1 checked once, on `page(0)`, before its store and a backup were saved as fixtures. Most of
 * the pages are read differently today. `page(1)` has a real change.
 */
export const WATCHES: Record<string, { settings?: object; type?: string; page(edition: number): string | Buffer }> = {
  hidden: { page: (n) => `${lines("Berths", `${4 + n} free`)}<p hidden>Sold out</p><p style="display:none">Menu</p>` },
  region: {
    settings: { css: "main", ignore: [".clock"] },
    page: (n) => `<main>${lines(`Open until ${5 + n}`)}<b class=clock>12:00</b><span hidden>Closed</span></main>`,
  },
  raised: { page: (n) => lines(`Now $${68 + n}<sup>50</sup>`, "5 m<sup>2</sup>, the 1<sup>st</sup>") },
  cents: { settings: { values: { price: { css: "p" } } }, page: (n) => lines(`${89 + n}¢`) },
  thousands: { settings: { values: { price: { css: "p" } } }, page: (n) => lines(`$${5 + n}k`) },
  "raised-cents": { settings: { pattern: "Now (.+)" }, page: (n) => lines(`Now $${68 + n}<sup>50</sup>`) },
  "hidden-cell": {
    settings: { values: { rate: { row: "Gulf", column: "Rate" } }, rules: ["if (modified()) notify()"] },
    page: (n) => table(rates(`<span hidden>00</span>${62 + n}`)),
  },
  drift: {
    settings: {
      values: { rate: { row: "Gulf", column: "Rate" } },
      rules: ["if (abs(percent(drift(rate))) > 5) notify()"],
    },
    type: "text/csv",
    page: (n) => `Route,Rate,Note\nGulf,1.${251 + 100 * n},"berths 3,4"\n`,
  },
  "standing-rule": {
    settings: { values: { price: { css: "p" } }, rules: ["if (price > 0) notify()"] },
    page: (n) => lines(`${89 + n}¢`),
  },
  charset: { page: (n) => Buffer.from(lines(`Das schöne Boot kostet £${5 + n} für die Überfahrt`), "latin1") },
  json: { type: "application/json", page: (n) => JSON.stringify({ ships: [{ name: "Ada", berth: 3 + n }] }) },
  // Its date differs at each request.
  feed: { type: "application/rss+xml", page: (n) => rssOf(...[n + 2, n + 1].map((nth) => post(`Post ${nth}`))) },
  cards: {
    page: (n) =>
      ["API", "Website"].map((name, at) => `<div><h3>${name}</h3><p>${at === n ? "Up" : "Down"}</p></div>`).join(""),
  },
};
