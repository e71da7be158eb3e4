import { expect, test } from "vitest";
import { contentOf } from "../../shared/page/page.ts";
import { parseHtml, readPage } from "../../shared/page/read.ts";
import { pdfFile } from "../page/pdf-file.ts";
import { searching, store } from "./support.ts";

const SITE = "https://example.org/";
const filler = (count: number) => `<p>${"The server reads its settings when it starts. ".repeat(count)}</p>`;

function pageAt(path: string, title: string, body: string) {
  const url = SITE + path;
  return { id: url, url, ...contentOf(parseHtml(`<title>${title}</title><main>${body}</main>`, url)) };
}

const SETTINGS = pageAt(
  "settings",
  "Settings",
  `<h1 id="top">Settings</h1>${filler(30)}<h2 id="net">4.1. Network</h2><dl>
   <dt id="port">port (integer)<dd>Where it listens.
   <dt id="größe max">max_clients (integer)<dd>How many may connect.<div class="note"><h3>Note</h3>Each takes memory.</div>
   <dt id="pool.Pool.drain">async drain(timeout=None)<dt>drain(force)<dd>Waits until all are idle.</dl>
   <p>Firewalls are another matter.</p><h2 id="disk">Disk</h2>${filler(30)}`,
);
const MENTIONS = Array.from({ length: 50 }, (_, at) =>
  pageAt(`news-${at}`, `News ${at}`, `<p>Raise max_clients: max_clients was low. See max_clients, and drain it.</p>`),
);

test("a name finds the entry that defines it before any number of mentions, and opens there", async () => {
  const { search } = await searching([SETTINGS, ...MENTIONS]);
  const [first] = (await search("max_clients")).hits;
  expect(first.section).toEqual({
    title: "4.1. Network › max_clients (integer)",
    url: `${SITE}settings#gr%C3%B6%C3%9Fe%20max`,
  });
  expect(first.snippet).toMatch(/^max_clients \(integer\).*How many may connect/);
  expect((await search("max_cl*")).hits[0].section).toEqual(first.section);
  for (const q of ["drain", "drain()", "Pool.drain", "pool.pool.DRAIN"]) {
    expect((await search(q)).hits[0].section.url, q).toBe(`${SITE}settings#pool.Pool.drain`);
  }
  expect((await search("max_clients -firewalls")).hits.map(({ id }) => id)).not.toContain(SETTINGS.id);
});

test.for([
  ["memory", "gr%C3%B6%C3%9Fe%20max"],
  ["idle", "pool.Pool.drain"],
  ["firewalls", "net"],
])("%s opens at the section that holds it, in any order of results", async ([q, anchor]) => {
  const { search } = await searching([SETTINGS]);
  for (const sort of ["best", "newest"]) {
    expect((await search(q, { sort })).hits[0].section.url).toBe(`${SITE}settings#${anchor}`);
  }
});

test("a page without an anchor gives no section, but the snippet is still that of the best", async () => {
  const page = pageAt("a", "A", `<p>Oil is dear.</p>${filler(20)}<h2>Oil</h2><p>It floats.</p>`);
  const [hit] = (await (await searching([page])).search("oil")).hits;
  expect(hit.section).toBeUndefined();
  expect(hit.snippet).toBe("Oil · It floats.");
});

test("words in one section count for more than the same words far apart, and the explanation adds up", async () => {
  const sections = (first: string, second: string) =>
    `<h2 id="a">One</h2><p>oil</p>${filler(3)}<p>${first}</p><h2 id="b">Two</h2><p>${second}</p>${filler(3)}`;
  const { search } = await searching([
    pageAt("apart", "A", sections("x", "spill")),
    pageAt("one", "B", sections("spill", "x")),
  ]);
  const { hits } = await search("oil spill", { with: "explain" });
  expect(hits.map(({ id }) => id)).toEqual([`${SITE}one`, `${SITE}apart`]);
  for (const { explanation, score } of hits) {
    expect(explanation.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(score);
  }
});

test("a table row that explains a name is an entry, and a command's own page comes before an entry", async () => {
  const row = (id: string, name: string) =>
    `<tr ${id}><td><code>${name}</code> (x)<td>Gives its argument changed, as a number of the same type.`;
  const table = pageAt(
    "math",
    "Math",
    `<h2 id="all">Functions</h2><table>${row('id="abs"', "abs")}${row("", "round")}</table>`,
  );
  const entry = pageAt("svn", "git-svn(1)", '<dl><dt id="r">rebase<dd>Fetches revisions.</dl>');
  const command = pageAt("rebase", "git-rebase(1)", "<p>Reapplies commits. A rebase rewrites history.</p>");
  const { search, ids } = await searching([table, entry, command]);
  expect((await search("abs")).hits[0].section).toEqual({ title: "Functions › abs", url: `${SITE}math#abs` });
  expect((await search("round")).hits[0].section).toEqual({ title: "Functions › round", url: `${SITE}math#all` });
  expect(await ids("rebase")).toEqual([command.id, entry.id]);
});

test("of two pages with the same words, the one that the best passage links to comes first", async () => {
  const guide = (target: string) =>
    pageAt("guide", "Guide", `<p>To put unfinished work aside, see <a href="${target}">this</a> for more.</p>`);
  const pages = ["a", "b"].map((path) => pageAt(path, "Command", "<p>Saves your work.</p>"));
  for (const target of ["a", "b"]) {
    const { ids } = await searching([guide(target), ...pages]);
    expect((await ids("how to put unfinished work aside"))[1]).toBe(SITE + target);
  }
});

test("a PDF opens at its page", async () => {
  const body = pdfFile([{ text: "Pilotage is compulsory", y: 700 }]);
  const content = contentOf(await readPage({ url: "", type: "", body }));
  const [hit] = (await (await searching([{ id: "a", url: `${SITE}a.pdf`, ...content }])).search("pilotage")).hits;
  expect(hit).toMatchObject({
    section: { title: "Page 1", url: `${SITE}a.pdf#page=1` },
    snippet: "Pilotage is compulsory",
  });
});

test("a page is found by what others call it while they do, but not in a phrase or a minus word", async () => {
  const target = pageAt("vlcc", "VLCC", `<p>A very large crude carrier. <a href="#top">Zebra</a></p>`);
  const source = pageAt("list", "List", `<p>Among these ships is the <a href="vlcc#size">supertanker</a> of old.</p>`);
  const { platform, found, search } = await searching([target]);
  await store(platform, "t", [source]);
  expect(await found("supertankers")).toEqual([source.id, target.id]);
  expect(await found('"supertanker"')).toEqual([source.id]);
  expect(await found("crude -supertanker")).toEqual([target.id]);
  const { hits } = await search("supertanker zebra", { with: "explain" });
  expect(hits[0].explanation.map(({ detail }) => detail.split(";")[0])).toEqual(
    expect.arrayContaining(["supertanker: only in links from other pages", "zebra: once"]),
  );
  await store(platform, "t", [pageAt("list", "List", "<p>The supertanker is gone.</p>")]);
  expect(await found("supertanker")).toEqual([source.id]);
});
