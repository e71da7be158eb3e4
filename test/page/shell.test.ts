import { expect, test } from "vitest";
import { readFetchedPage } from "../../shared/page/read.ts";

const SCRIPT = '<script src="/app.js"></script>';
const SENTENCE = "The harbour office is open on weekdays from eight to four, and on Saturdays until noon. ";
const FRAME = `<header><a href="/">Harbour</a></header>$&<footer>${SENTENCE.repeat(12)}</footer>`;

const needsScripts = async (html: string) =>
  (await readFetchedPage({ url: "https://example.org/page", type: "text/html", body: Buffer.from(html) })).needsScripts;

test.each([
  "",
  '<div id="root"></div>',
  '<div id="__next"><div class="spinner"></div></div>',
  '<div id="app"><img src="logo.svg"></div>',
  "<app-root>Loading…</app-root>",
  '<div id="rate">Wird geladen...</div>',
  '<h1>Berths</h1><div id="list"></div>',
  '<div id="app"><h1>{{ title }}</h1></div>',
  "<h1>Harbour</h1><noscript>This site needs JavaScript.</noscript>",
  "<main><h1>Harbour</h1></main><noscript>This site needs JavaScript.</noscript>",
  '<div id="app"><p>Please wait</p></div><noscript>This site needs JavaScript.</noscript>',
  '<noscript><meta http-equiv="refresh" content="0; url=/plain"></noscript><div id="app"></div>',
  "<main></main>".replace(/.+/, FRAME),
  `<div id="root"></div><div class="cookies">${SENTENCE.repeat(3)}</div>`,
])("a page with scripts is a shell if its body is %j", async (body) => {
  expect(await needsScripts(body + SCRIPT)).toBe(true);
});

test.each([
  ["no scripts", '<div id="root"></div><script type="application/ld+json">{}</script>'],
  ["a short text", `<p>Closed today</p>${SCRIPT}`],
  ["a text and an empty box", `<p>${SENTENCE}</p><div id="comments"></div>${SCRIPT}`],
  ["text in its root", `<div id="root"><p>${SENTENCE}</p></div>${SCRIPT}`],
  ["a heading and a short text", `<noscript>JavaScript is off.</noscript><main><h1>Uses</h1>None.</main>${SCRIPT}`],
  ["a name with a placeholder's word", `<main><h1>Uses of management.loading.MLet</h1>None.</main>${SCRIPT}`],
  ["only links", `<main>${'<a href="/berth">A berth</a> '.repeat(30)}</main><div id="ad"></div>${SCRIPT}`],
  ["only a picture", `<main><img src="chart.png"></main>${SCRIPT}`],
  ["a redirect", `<meta http-equiv="refresh" content="0; url=/new">Redirecting...${SCRIPT}`],
  ["a bot check", `<title>Just a moment...</title><div id="main"></div>${SCRIPT}`],
])("a page with %s is not a shell", async (_, html) => {
  expect(await needsScripts(html)).toBe(false);
});
