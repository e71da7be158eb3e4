import { expect, test } from "vitest";
import { findStoredAfter } from "../../shared/search/fresh.ts";
import { type Page, searching } from "../search/support.ts";
import { settle } from "../support/vortal.ts";

const TEXTS = {
  engine: "Automobile maintenance: a mechanic replaces worn brakes, tyres and spark plugs in the garage.",
  bread: "Knead flour, yeast and water into dough, let it rise, and bake the loaf until golden.",
  rolls: "Bakers shape buns and baguettes before dawn, for a crust fresh from the oven.",
  comet: "Icy bodies orbit the sun, and astronomers watch their tails through telescopes.",
  loan: "The bank lends money for a house at a fixed rate of interest.",
  chess: "A bishop moves diagonally, and a broken defence loses the king.",
};
const PAGES = Object.entries(TEXTS).map(([id, text]) => ({ id, text, url: `https://${id}.example/` }));
const QUESTION = "where can I get my car repaired";

async function embedded(pages: Page[]) {
  const vortal = await searching(pages);
  await settle(vortal.platform);
  return vortal;
}

test("a question finds a page that shares no word with it, counts it and says why", async () => {
  const { search, ids } = await embedded(PAGES);
  const { hits, total, sites } = await search(QUESTION, { with: "explain,counts" });
  expect({ total, sites }).toEqual({ total: 1, sites: [{ name: "engine.example", count: 1 }] });
  expect(hits[0].explanation.find(({ factor }) => factor === "meaning").points).toBeCloseTo(hits[0].score);
  expect(await ids("car repair")).toEqual(["engine"]);
});

test("phrases, minus words and filters stay exact, and nonsense and unknown names find nothing", async () => {
  const { ids } = await embedded(PAGES);
  const narrowed = ["-garage", "site:bread.example", '"dough rises"', "+telescopes"].map(
    (more) => `${QUESTION} ${more}`,
  );
  for (const q of narrowed) expect(await ids(q), q).not.toContain("engine");
  for (const q of ['"car repair"', "car_repair_kit", "xqzv wfjk plmq brrt zzyx", "purple monkey trombone"]) {
    expect(await ids(q), q).toEqual([]);
  }
});

test("pages of results neither repeat nor miss a hit", async () => {
  const texts = Object.values(TEXTS);
  const pages = Array.from({ length: 120 }, (_, at) => ({
    id: `${at}`,
    text: `${texts[at % 6]} ${"Car. ".repeat(at % 5)}`,
  }));
  const { search, ids } = await embedded(pages);
  const { total } = await search(QUESTION);
  const paged: string[] = [];
  for (let offset = 0; offset < total; offset += 17) paged.push(...(await ids(QUESTION, { offset, limit: 17 })));
  expect(paged).toEqual(await ids(QUESTION, { limit: 1000 }));
  expect(new Set(paged).size).toBe(total);
  expect(total).toBe(100);
});

test("a page in another language that has the words is not passed by one that only has the meaning", async () => {
  const german = { id: "de", language: "de", text: "Der Espresso aus dem Moka Express von Bialetti schmeckt." };
  const english = { id: "en", text: "Italian coffee is brewed in a stovetop pot, and is as strong as an espresso." };
  const { ids } = await embedded([...PAGES, german, english]);
  expect((await ids("bialetti moka express espresso")).slice(0, 2)).toEqual(["de", "en"]);
});

test("similar pages need share no word", async () => {
  const { ids } = await embedded(PAGES);
  expect(await ids("", { like: "bread" })).toEqual(["rolls"]);
});

test("a saved search tells of no page for its meaning alone, nor of one on another subject for a stray word", async () => {
  const { platform, topic, found } = await embedded([
    ...PAGES,
    { id: "tow", text: "A car that breaks down is towed." },
  ]);
  const q = "where can a broken car be repaired quickly";
  expect(await found(q)).toEqual(["chess", "engine", "tow"]);
  expect((await findStoredAfter(platform, topic, q, 0, 10)).hits.map(({ id }) => id)).toEqual(["tow"]);
});
