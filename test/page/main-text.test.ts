import { expect, test } from "vitest";
import { contentOf } from "../../shared/page/page.ts";
import { headingOf } from "../../shared/page/passages.ts";
import { parseHtml } from "../../shared/page/read.ts";

function read(html) {
  const content = contentOf(parseHtml(html, "https://example.org/"));
  const headings = content.passages.map((passage) => headingOf(content.text, passage));
  return { ...content, headings: headings.filter(Boolean).join("\n") };
}
const prose = (n) =>
  `Paragraph ${n} tells at some length how the rates for very large crude carriers rose through the spring, and why.`;
const paragraphs = (...numbers) => numbers.map((n) => `<p>${prose(n)}</p>`).join("");
const links = (...names) => `<ul>${names.map((name) => `<li><a href="/${name}">${name}</a>`).join("")}</ul>`;
const NEWS = '<meta property="og:type" content="article"><meta property="article:published_time" content="2024-03-05">';

test("an article is its story, however long its comments are", () => {
  const { text, aside } = read(`${NEWS}<nav>${links("Home")}</nav><div class="content-and-sidebar">
    <article><h1>Rates rise</h1><p class="byline">By A. Writer</p>${paragraphs(1, 2)}<h2>Later</h2>
    <div class="shareBar">Tell your friends about this</div>${links("Teaser", "Another")}${paragraphs(3)}</article>
    <article>${paragraphs(4)}</article><div id="comments">${paragraphs(5, 6, 7, 8, 9, 10)}</div></div>`);
  expect(text).toBe([prose(1), prose(2), "Later", prose(3)].join("\n"));
  expect(aside).toContain(prose(10));
});

test("a story that is written once for each size of screen is read once", () => {
  const story = `<div>${paragraphs(1, 2, 3)}</div>`;
  expect(read(`${NEWS}<article>${story}${story}</article>`).text).toBe([1, 2, 3].map(prose).join("\n"));
});

test("a story is found where no name marks it", () => {
  const page = `${NEWS}<div>${links("Home", "World")}</div><div><div>${paragraphs(1, 2, 3)}</div></div><div>© Example</div>`;
  expect(read(page).text).toBe([1, 2, 3].map(prose).join("\n"));
});

test("a manual keeps its lists, code and notes, and loses its menus", () => {
  const { text, headings } = read(`<div class="navheader">Prev Up Next</div><div role="main">
    <section id="comments"><h1>Comments</h1>${links("Syntax")}<pre><span class="comment"># a</span></pre>${paragraphs(1)}
    <aside class="footnote"><a href="/x">A source</a></aside></section></div><div class="footer">${paragraphs(2)}</div>`);
  expect(text).toBe(["Comments", "Syntax", "# a", prose(1), "A source"].join("\n"));
  expect(headings).toBe("Comments");
});

test("a plain page keeps its lists of links, even among a site's news", () => {
  const html = `<h1>Fleet</h1>${paragraphs(1, 2, 3)}${links("Aurora", "Boreas")}`;
  expect(contentOf(parseHtml(html, "https://example.org/news/fleet")).text).toMatch(/^Fleet\n.*\nAurora\nBoreas$/s);
});

test("all of a plain main element stays", () => {
  const { text } = read(`<main><h1>Tanker</h1>${paragraphs(1, 2, 3)}${links("Ship", "Oil")}</main>`);
  expect(text).toBe(["Tanker", prose(1), prose(2), prose(3), "Ship", "Oil"].join("\n"));
});

test.each([
  [`<nav>${links("Home")}</nav>${links("Ports", "Owners")}`, "Ports\nOwners"],
  [`<nav>${links("Ports", "Owners")}</nav>`, "Ports\nOwners"],
  [`${NEWS}<table><tr><td>VLCC<td>62<tr><td>Suezmax<td>80</table><footer>Contact</footer>`, "VLCC 62\nSuezmax 80"],
])("a page of links or tables stays findable (%#)", (html, text) => {
  expect(read(html).text).toBe(text);
});

test.each([
  ["shop", '<script type="application/ld+json">{"@type": "Product", "offers": {"@type": "Offer"}};</script>'],
  ["shop", "<h1>Kessel</h1><p>19,99 €</p><button>In den Warenkorb</button>"],
  ["news", `${NEWS}${paragraphs(1)}<aside><p class="price">$5 a month</p><button>Buy now</button></aside>`],
  ["paper", '<meta name="citation_title" content="On tankers">'],
  ["paper", `<h2>Abstract</h2>${paragraphs(1, 2)}<h2>7. References</h2>`],
  ["resource", links(..."abcdefghijklmnop")],
  ["company", `<nav>${links("About us", "Services", "Contact")}</nav>${paragraphs(1)}`],
  ["other", `<nav>${links(..."abcdefghijklmnop")}</nav>${paragraphs(1)}`],
])("a page is typed %s (%#)", (type, html) => {
  expect(read(html).type).toBe(type);
});

test.each([
  '<meta property="article:published_time" content="2024-03-05T23:30:00-08:00">',
  '<meta name="DC.date.issued" content="2024/3/5">',
  '<script type="application/ld+json">{"dateModified": "2025-01-01", "datePublished": "20240305"}</script>',
  '<time datetime="2024-03-05">Tuesday</time>',
  '<p class="date">5th March 2024</p>',
  '<span class="post-date">05.03.2024</span>',
  "<p>Published Mar. 5, 2024</p>",
])("the publication date is read from %s", (markup) => {
  expect(read(markup + paragraphs(1)).published).toBe("2024-03-05");
});

test.each([
  '<p class="date">03/05/2024</p>',
  '<meta name="date" content="2024-02-31">',
  "<p>It sank on 5 March 2024.</p>",
  `${paragraphs(..."123456789")}<time datetime="2024-03-05">A comment's</time>`,
])("no date is guessed (%#)", (markup) => {
  expect(read(markup + paragraphs(1)).published).toBeUndefined();
});

const [OWN, NEXT] = [paragraphs(1, 2, 3, 4, 5, 6), paragraphs(..."abcdefgh")];

test.each([
  `<article><h1>Rates rise</h1>${OWN}</article><article><h1>Port shuts</h1>${NEXT}</article>`,
  `<article><h1>Rates rise</h1>${OWN}</article><article><h2>Port shuts</h2>${NEXT}</article>`,
  `<h1>Rates rise</h1><article>${OWN}</article><article><h2>Port shuts</h2>${NEXT}</article>`,
  `<main><div><h1>Rates rise</h1>${OWN}</div><div><h1>Port shuts</h1>${NEXT}</div></main>`,
  `<div class="story"><h1>Rates rise</h1>${OWN}</div><div class="story"><h2>Port shuts</h2>${NEXT}</div>`,
  `<div><h1>Rates rise</h1>${OWN}</div><div class="next-story"><h2>Port shuts</h2>${NEXT}${NEXT}</div>`,
])("an article is its headline's story, and not the longer one after it (%#)", (html) => {
  expect(read(`${NEWS}<title>Rates rise | Gazette</title>${html}`).text).toBe([1, 2, 3, 4, 5, 6].map(prose).join("\n"));
});

test("a plain page leaves out the story after its own, but keeps all the stories under a heading of the page", () => {
  const next = `<article><h2>Port shuts</h2>${NEXT}</article>`;
  const story = read(`<title>Rates rise</title><main><article><h1>Rates rise</h1>${OWN}</article>${next}</main>`);
  expect(story.text).toBe(["Rates rise", ...[1, 2, 3, 4, 5, 6].map(prose)].join("\n"));
  const front = read(`<title>Gazette</title><h1>Gazette</h1><article><h2>Rates rise</h2>${OWN}</article>${next}`);
  expect(front.text).toContain(prose("h"));
});

test.each([
  `<h2 class="section-header">Later</h2>${NEXT}`,
  `<h2 id="later"><a href="#later">Later</a></h2>${NEXT}`,
  `<h2 id="later"><a href="https://example.org/#later">Later</a></h2>${NEXT}`,
  `<h1>Later</h1>${NEXT}`,
  `<section><header><h1>Later</h1></header>${NEXT}</section>`,
])("a heading within an article is kept (%#)", (part) => {
  for (const before of [OWN, ""]) {
    const { text, headings } = read(`${NEWS}<article><h1>Rates rise</h1>${before}${part}</article>`);
    expect(headings).toBe("Later");
    expect(text.includes(prose(1))).toBe(before !== "");
  }
});

test("hidden text is no main text, unless the page shows nothing else until a script has run", () => {
  const hidden = `<div hidden><a href="/more">More</a>${paragraphs(1, 2, 3, 4)}</div>`;
  const page = parseHtml(`<p>Open<span hidden> until May</span>${paragraphs(5)}${hidden}`, "https://example.org/");
  expect(contentOf(page).text).toBe(`Open\n${prose(5)}`);
  expect(page.links).toMatchObject([{ url: "https://example.org/more" }]);
  expect(read(`<nav>${links("Home")}</nav><p>Loading</p>${hidden}`).text).toContain(prose(4));
});
