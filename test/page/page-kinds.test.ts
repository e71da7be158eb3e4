import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { contentOf, PAGE_TYPES } from "../../shared/page/page.ts";
import { parseHtml } from "../../shared/page/read.ts";

const read = (html, path = "/") => contentOf(parseHtml(html, `https://example.org${path}`));
const each = (count, write) => Array.from({ length: count }, (_, at) => write(at + 1)).join("");
const site = (title, body, head = "") => `<title>${title}</title><meta property="og:title" content="${title}">${head}
  <header><nav><ul>${each(8, (n) => `<li><a href="/${n}">Department ${n}</a>`)}</ul></nav></header>
  <div class="cookie-banner"><p>We use cookies to learn how you use this site and to show you adverts. Is that all right?</div>
  <main><h1>${title}</h1>${body}</main>
  <footer><p>Sign up for our letter, and be the first to hear about our offers and events.<p>© Example 2025</footer>`;
const FURNITURE = /Department|cookies|Sign up|©/;
const said = (n) => `On voyage ${n} we cleaned the hull at anchor, and burnt a good deal less fuel all the way home.`;

test.each([3, 40])("a thread is each of its %i posts, without members' details and signatures", (count) => {
  const post = (n) => `<article class="message"><div class="message-user"><a href="/u/${n}">sailor${n}</a>
    <dl><dt>Joined<dd>May 2019<dt>Messages<dd>${n}04</dl></div><div class="message-main"><time>2 days ago</time>
    <div class="message-body"><p>${said(n)}<p>Ask the divers in port ${n} what they charge before you book them.</div>
    <aside class="signature">Fair winds and following seas to all of you out there</aside>
    <div class="actions"><a href="/reply">Reply</a></div></div></article>`;
  const { type, text } = read(site("Is hull cleaning worth it?", each(count, post)), "/threads/hull.12/");
  expect(type).toBe("forum");
  for (let n = 1; n <= count; n++) expect(text).toContain(said(n));
  expect(text).not.toMatch(FURNITURE);
  expect(text).not.toMatch(/Joined|Fair winds|Reply/);
});

test("a thread's replies are kept although they are named comments", () => {
  const reply = (n) =>
    `<div class="comment"><a class="user" href="/u">sailor${n}</a><div class="text"><p>${said(n)}</div></div>`;
  const markup = '<script type="application/ld+json">{"@type": "DiscussionForumPosting"}</script>';
  const { type, text } = read(site("Hull cleaning", `<p>${said(0)}<div id="comments">${each(9, reply)}</div>`, markup));
  expect(type).toBe("forum");
  for (let n = 0; n <= 9; n++) expect(text).toContain(said(n));
});

test("a listing is its entries, without its filters", () => {
  const entry = (n) => `<li class="card"><h3><a href="/job/${n}">Second engineer for tanker ${n}</a></h3>
    <p>A permanent post on ship ${n}, with ten weeks on and ten weeks off.`;
  const filters = `<aside class="filters"><h4>Filter by rank</h4>${each(6, (n) => `<div><label>Rank ${n}</label></div>`)}</aside>`;
  const { type, text } = read(site("Jobs at sea", `${filters}<ul>${each(20, entry)}</ul>`), "/jobs/");
  expect(type).toBe("listing");
  for (let n = 1; n <= 20; n++) expect(text).toContain(`tanker ${n}\nA permanent post on ship ${n},`);
  expect(text).not.toMatch(FURNITURE);
  expect(text).not.toContain("Rank");
});

test("a product is its name and details, without the others on offer", () => {
  const details = "This brass barometer is made by hand, and is adjusted for sea level before it leaves the workshop.";
  const other = (n) => `<li class="card"><a href="/p/${n}">Ship's clock ${n}</a><p class="price">$${n}9.00`;
  const body = `<div class="product"><p class="price">$120.00</p><button>Add to cart</button>
    <div class="description"><p>${details}<ul><li>Dial of 12 cm<li>Weighs 900 g</ul></div></div>
    <section class="related"><h2>You may also like</h2><ul>${each(4, other)}</ul></section>`;
  const { type, text } = read(site("Brass barometer", body), "/products/barometer");
  expect(type).toBe("shop");
  for (const part of ["Brass barometer", details, "Weighs 900 g"]) expect(text).toContain(part);
  expect(text).not.toMatch(FURNITURE);
  expect(text).not.toContain("clock");
});

const posts = JSON.stringify({ posts: [1, 2, 3].map((n) => ({ id: n, html: `<p>${said(n)}</p>` })), theme: "dark" });

test.each([
  `<div hidden data-state="${JSON.stringify({ thread: posts }).replaceAll('"', "&quot;")}"></div>`,
  `<script type="application/json">${posts.replaceAll("<", "\\u003c")}</script>`,
])("an empty page is read from the paragraphs that it carries as data (%#)", (data) => {
  expect(read(`<body><div id="app"></div>${data}</body>`).text).toBe([1, 2, 3].map(said).join("\n"));
  expect(read(`<body>${each(3, (n) => `<p>${said(n + 3)}`)}${data}</body>`).text).not.toContain(said(1));
});

test("a page of PostgreSQL's manual keeps its code and terms, and loses its navigation", () => {
  const { type, text } = read(readFileSync("/usr/share/doc/postgresql-doc-15/html/sql-vacuum.html", "utf8"));
  expect(type).toBe("docs");
  expect(text).toContain("VACUUM (VERBOSE, ANALYZE) onek;");
  expect(text).toContain("\nSKIP_LOCKED\n");
  expect(text).not.toMatch(/\bPrev\b/);
});

test("the types of format 1 keep their places, by which an index stores them", () => {
  expect(PAGE_TYPES.slice(0, 6)).toEqual(["other", "company", "paper", "resource", "shop", "news"]);
});
