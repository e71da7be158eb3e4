import { expect, test } from "vitest";
import { languageOf } from "../../shared/text/language.ts";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd, searchFor, serveApi, startVortal } from "../support/vortal.ts";
import { searching } from "./support.ts";

const TRANSLATIONS = {
  en: "The apt command installs all of the packages that you name, and apt can also remove them.",
  de: "Der Befehl apt installiert alle Pakete, die Sie nennen, und kann sie auch wieder entfernen.",
  fr: "La commande apt installe tous les paquets que vous nommez, et elle peut aussi les supprimer.",
  ru: "Команда apt устанавливает все пакеты, которые вы назвали, и может также удалить их, если это нужно.",
  ja: "apt コマンドは指定したすべてのパッケージをインストールします。",
};
const pages = Object.entries(TRANSLATIONS).map(([language, text]) => ({ id: language, language, text }));

test("a page has the language that it declares, unless its text clearly has another", () => {
  for (const [language, text] of Object.entries(TRANSLATIONS)) expect(languageOf(text)).toBe(language);
  expect(languageOf(TRANSLATIONS.de, "en-US")).toBe("de");
  expect(languageOf("Impressum", "DE_at")).toBe("de");
  expect(languageOf("Pakker", "nb-NO")).toBe("no");
  expect(languageOf("SELECT pg_sleep(10); -- 42")).toBeUndefined();
});

test("languages are a filter and a count", async () => {
  const { found, search } = await searching([...pages, { id: "unknown", text: "apt" }]);
  expect(await found("apt lang:de")).toEqual(["de"]);
  expect(await found("LANG:de-AT lang:fra")).toEqual(["de", "fr"]);
  expect(await found("apt -lang:en -lang:ja -lang:ru")).toEqual(["de", "fr", "unknown"]);
  expect(await found("apt lang:pl")).toEqual([]);
  const { languages } = await search("apt -lang:ja", { with: "counts" });
  expect(languages).toEqual(["de", "en", "fr", "ru"].map((name) => ({ name, count: 1 })));
});

test("the reader's language comes first among translations, by parameter or by Accept-Language", async () => {
  const crowd = Array.from({ length: 50 }, (_, at) => ({ id: `en${at}`, language: "en", text: TRANSLATIONS.en }));
  const { search, ids, platform } = await searching([...pages, ...crowd]);
  for (const language of ["de", "fr-CA", "ru"]) expect((await ids("apt", { language }))[0]).toBe(language.slice(0, 2));
  const reply = await serveApi(platform, { everyoneIsAdmin: true })("/api/topics/t/search?q=apt", {
    headers: { "accept-language": "pl, de;q=0.5, fr-CH;q=0.8" },
  });
  expect((await reply.json()).hits[0].id).toBe("fr");
  const [{ score, explanation }] = (await search("apt", { language: "de", with: "explain" })).hits;
  expect(explanation.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(score);
  await expect(search("apt", { language: "German" })).rejects.toThrow("such as de");
});

test.each([
  ["de", "Häusern", "Haus"],
  ["fr", "chevaux", "cheval"],
  ["fr", "installées", "installer"],
  ["es", "configuraciones", "configuracion"],
  ["it", "pacchetti", "pacchetto"],
  ["nl", "boeken", "boek"],
  ["pt", "configurações", "configuração"],
  ["sv", "flickorna", "flicka"],
  ["no", "pakkene", "pakke"],
  ["ru", "новый", "новая"],
])("in %s, %s is found and marked by %s", async (language, written, typed) => {
  const { search } = await searching([{ id: "a", language, text: `42 ${written}` }, pages[0]]);
  expect(await search(`"42 ${typed}"`)).toMatchObject({
    hits: [
      {
        id: "a",
        highlights: [
          [0, 2],
          [3, 3 + written.length],
        ],
      },
    ],
  });
});

test("two forms of a word count as a repeat of it, though a page's language has a stemmer that tells them apart", async () => {
  const english = ["A secure network", "A local network", "Secure mail"].map((text) => ({
    id: text,
    language: "en",
    text,
  }));
  const { search, found } = await searching([...english, { id: "fr", language: "fr", text: "Le network" }]);
  const scoresOf = async (q: string) =>
    (await search(`${q} lang:en`, { exact: true })).hits.map(({ id, score }) => [id, score]);
  expect(await scoresOf("secure network networking")).toEqual(await scoresOf("secure network network"));
  expect(await found("networking network")).toContain("fr");
});

test("one language's stems find nothing in another's pages", async () => {
  const { found } = await searching([{ id: "post", language: "en", text: "post" }, pages[1]]);
  expect(await found("poster")).toEqual([]);
});

test("the word as typed comes first, however many pages have it with other accents", async () => {
  const crowd = Array.from({ length: 50 }, (_, at) => ({ id: `schon${at}`, title: "Schon", text: "schon schon" }));
  const german = [...crowd, { id: "schön", text: `Es ist schön. ${"Nichts sonst. ".repeat(30)}` }];
  const { ids, search } = await searching([
    ...german.map((page) => ({ ...page, language: "de" })),
    { id: "résumé", text: "résumé résumé" },
    { id: "resume", text: "resume the work" },
  ]);
  for (const q of ["schön", "SCHÖN", "scho\u0308n", "schöne"]) expect((await ids(q))[0]).toBe("schön");
  expect((await search("schön")).total).toBe(51);
  expect(await ids("resume")).toEqual(["resume", "résumé"]);
  expect(await ids("résumé")).toEqual(["résumé", "resume"]);
});

test("reading aids, vowel marks and stretched letters hide no word", async () => {
  const site = await serveSite({
    "/": html("Start", "Links", ["/ruby", "/arabic", "/stretched", "/hebrew"]),
    "/ruby": "<title>A</title><p><ruby>東<rt>とう</rt>京<rt>きょう</rt></ruby>へ行く</p>",
    "/arabic": html("B", "هَذَا كِتَابٌ جَدِيدٌ"),
    "/stretched": html("C", "كتـــاب قديم"),
    "/hebrew": html("D", "שָׁלוֹם עוֹלָם"),
  });
  const { api } = startVortal();
  await crawlToEnd(api, { name: "t", seeds: [site.url] });
  const titles = async (q) => (await searchFor(api, "t", q, { exact: true })).hits.map(({ title }) => title).sort();
  expect(await titles("東京")).toEqual(["A"]);
  expect(await titles("كتاب")).toEqual(["B", "C"]);
  expect(await titles("كِتَاب")).toEqual(["B", "C"]);
  expect(await titles("שלום")).toEqual(["D"]);
});
