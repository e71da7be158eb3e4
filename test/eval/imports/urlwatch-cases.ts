import { API, type Case, EDITS as E, FEED, NOTICE, SHOP, SITEMAP } from "./pages.ts";

const on = (page, name, filter, ...edits): Case => ({ name, page, settings: { filter }, edits });
const also = (settings, base: Case): Case => ({ ...base, settings: { ...base.settings, ...settings } });
const TEXT = "html2text";

export const CASES: Case[] = [
  on(SHOP, "markup", undefined, E.markup, E.link, ["", ""]),
  on(SHOP, "text", [TEXT], E.markup, E.stock, E.reordered),
  on(SHOP, "selector", [{ css: ".price" }, TEXT, "strip"], E.stock, E.price, E.advert),
  on(SHOP, "markup of a selector", [{ css: "#manual" }], E.version, E.link, E.price),
  on(SHOP, "exclusion", [{ css: { selector: "main", exclude: ".visits" } }, TEXT], E.visits, E.footer, E.gulf),
  on(SHOP, "first items", [{ css: { selector: "li", maxitems: 2 } }, TEXT], E.removed, E.added, E.price),
  on(SHOP, "skipped rows", [{ xpath: { path: "//tr", skip: 2 } }, TEXT], E.gulf, E.baltic, E.stock),
  on(SHOP, "text node", [{ xpath: "//tr[td='Gulf']/td[2]/text()" }], E.baltic, E.gulf, E.price),
  on(SHOP, "old form", "element-by-id:news,html2text", E.price, E.added, E.removed),
  on(
    SHOP,
    "two selections",
    [{ "element-by-id": "content" }, { xpath: "//a/@href" }],
    ["/help", "/faq"],
    E.link,
    E.version,
  ),
  on(SHOP, "class", [{ "element-by-class": "stock" }, { html2text: "re" }], E.markup, E.stock, E.price),
  on(SHOP, "grep", [TEXT, { grep: "(?i)^price|Baltic" }], E.gulf, E.baltic, E.price),
  on(SHOP, "grepi", [TEXT, { grepi: "Visitors|Served" }, { grepi: "^Try" }], E.visits, E.advert, E.version),
  on(SHOP, "grep of markup", [{ grep: 'class="(price|stock)"' }, TEXT], E.visits, E.markup, E.price),
  on(
    SHOP,
    "substitution",
    [TEXT, { "re.sub": { pattern: "(?P<label>today: )\\d+", repl: "\\g<label>N" } }],
    E.visits,
    E.gulf,
    E.link,
  ),
  on(
    SHOP,
    "findall",
    [{ "re.findall": { pattern: "version (\\d+)\\.(\\d+)\\.\\d+", repl: "\\1.\\2" } }],
    ["2.4.1", "2.4.2"],
    ["2.4.2", "2.5.0"],
    E.price,
  ),
  on(SHOP, "sorted", [{ css: "li" }, TEXT, "sort"], E.reordered, E.added, E.price),
  on(SHOP, "digest", [{ css: "table" }, "sha1sum"], E.price, E.gulf, E.footer),
  also(
    { diff_filter: [{ grep: "^[+]" }, { grepi: "^[+]{3}" }] },
    on(SHOP, "additions", [{ css: "li" }, TEXT], E.removed, E.added, E.price),
  ),
  on(API, "json", ["format-json", { grepi: '"served"' }], E.footer, E.tide, ['"tide": {', '"tide":{']),
  on(FEED, "feed titles", [{ xpath: { path: "//item/title/text()", method: "xml" } }], E.postText, E.post, [
    "Daily",
    "Hourly",
  ]),
  on(
    SITEMAP,
    "namespaces",
    [
      {
        xpath: {
          path: "//s:loc/text()",
          method: "xml",
          namespaces: { s: "http://www.sitemaps.org/schemas/sitemap/0.9" },
        },
      },
    ],
    ["0.5", "0.6"],
    ["/piers", "/quays"],
    ["0.6", "0.7"],
  ),
  on(
    NOTICE,
    "plain text",
    [{ grepi: "^#" }, "remove-duplicate-lines"],
    E.footer,
    ["Lock: open", "Lock: open\nLock: open"],
    ["closed", "open"],
  ),
  {
    ...also(
      { data: { port: "a b" }, cookies: { session: "s" }, headers: { "X-Key": "k" } },
      on(SHOP, "form", [{ css: "table" }, TEXT], E.price, E.gulf, E.advert),
    ),
    admits: ({ headers, body }) => body === "port=a+b" && headers.cookie === "session=s" && headers["x-key"] === "k",
  },
  on(SHOP, "command", [TEXT, { shellpipe: "grep Price" }], E.gulf, E.price, E.markup),
];
