import fc from "fast-check";
import { JSDOM } from "jsdom";
import { describe, expect, test } from "vitest";
import { htmlDocument } from "../../shared/page/formats/html.ts";
import { layOut, textOf } from "../../shared/page/layout.ts";
import { metadataOf } from "../../shared/page/metadata.ts";
import { parseHtml, readDocument } from "../../shared/page/read.ts";
import { safeCopy } from "../../shared/page/safe-copy.ts";
import { sectionsOf } from "../../shared/page/sections.ts";
import { checkSelector, select } from "../../shared/page/select.ts";
import { cellText, tableOf } from "../../shared/page/tables.ts";
import { termsOf } from "../../shared/text/words.ts";
import { pdfFile } from "./pdf-file.ts";

const raw = (text, type = "text/html") => ({ url: "", type, body: Buffer.from(text) });
const seen = (html) => textOf(htmlDocument(html).root);
const selected = async (text, css, type) =>
  select(await readDocument(raw(text, type), { selectors: [css] }), css).map((element) => textOf(element));
const runs = { seed: 7, numRuns: Number(process.env.SEEDS ?? 100) };

describe("visible text", () => {
  test.each([
    "<p hidden>no</p>",
    '<p style="color: red; DISPLAY : none !important">no</p>',
    '<span style="visibility:hidden"><b>no</b></span>',
    '<style>/* } */ p { color: red } .a, #b { display: none }</style><p class="x a">no</p><p id="b">no</p>',
    '<p class="badge off">no</p><style>.off { display: none !important } .badge { display: block }</style>',
    '<style>.tab { display: none } .on { display: block }</style><p class="tab">no</p>',
  ])("leaves out %s", (html) => {
    expect(seen(`${html}<p>yes`)).toBe("yes");
  });

  test.each([
    '<style>@media (max-width: 30em) { .a { display: none } }</style><p class="a">yes',
    '<style media="print">.a { display: none }</style><p class="a">yes',
    '<style>.a { display: none } .a.open { display: block }</style><p class="a open">yes',
    '<style>.a { display: none } .on { display: block }</style><p class="a on">yes',
    '<style>.a { display: none }</style><p class="a" style="display: block">yes',
    '<style>.a { display: none } @media (min-width: 40em) { .md\\:b { display: flex } }</style><p class="a md:b">yes',
    '<noscript><style>.a { display: none }</style></noscript><p class="a">yes',
    '<body style="display: none">yes',
    '<p hidden="until-found">yes',
    '<div hidden id="S:0">yes</div>',
  ])("keeps %s", (html) => {
    expect(seen(html)).toBe("yes");
  });

  test.each(["<sup>50</sup>", "<sup><b>50</b></sup>", '<span class="price-cents">50</span>', "<small>50</small>"])(
    "$68%s is never 6850",
    (cents) => {
      const html = `<p>$68${cents} each`;
      expect(seen(html)).toBe("$68⁵⁰ each");
      expect(termsOf(parseHtml(html, "").blocks[0].text)).toEqual(["68", "50", "each"]);
      expect(layOut(htmlDocument(html).root, { boundary: "|" }).text).toBe("$68|50 each");
    },
  );

  test("a number in parts, a formula and a unit stay whole", () => {
    expect(termsOf(seen("<b>20</b><b>26</b> H<sub>2</sub>O m<sup>2</sup>"))).toEqual(["2026", "h2o", "m2"]);
  });

  test("readings do not split the text that they stand over", () => {
    expect(seen("<ruby>東<rp>(<rt>とう<rp>)</rp>京<rt>きょう</ruby>へ")).toBe("東京へ");
  });

  test("a definition stays with its term, and code keeps its lines", () => {
    expect(seen("<dl><dt>API</dt> <dd>up<dt>Web<dd>down<dd>slow</dl><pre>a\n  b</pre>")).toBe(
      "API up\nWeb down slow\na\nb",
    );
  });

  test("each character knows its element", () => {
    const { root } = htmlDocument("<p>a <b>b<i hidden>x</i>c</b><br><u> d </u><img>e");
    const layout = layOut(root);
    expect([...layout.text].map((char, at) => (char.trim() ? char + layout.elementAt(at).name : "")).join(" ")).toBe(
      "ap  bb cb  du  ep",
    );
  });
});

describe("selectors", () => {
  test("read what they name, hidden or not, without its hidden parts", async () => {
    const html = "<title>T</title><p hidden id=a>Sold <i hidden>never</i>out</p><template><p>no</template>";
    expect(await selected(html, "title, p")).toEqual(["T", "Sold out"]);
  });

  test("run on XML, whose names keep their case", async () => {
    const feed = "<rss><item><title><![CDATA[a <b>]]></title><pubDate>May &amp; June</pubDate><link/></item></rss>";
    expect(await selected(feed, "item > title, pubDate", "application/rss+xml")).toEqual(["a <b>", "May & June"]);
  });

  test("count siblings as a browser does", async () => {
    const html = "<div><h2>a</h2> <p>b<i>c</i></p> <p>d</p><ul><li>e<li>f</ul></div>";
    expect(await selected(html, "p:nth-of-type(2), li:nth-child(1)")).toEqual(["d", "e"]);
    expect(await selected(html, "p + p, li:nth-child(even), :root h2:first-child")).toEqual(["a", "d", "f"]);
  });

  test.for([
    ["li:first", ["a"]],
    ["li:gt(0):lt(2)", ["b", "c"]],
    ["li:odd, li:nth(-4)", ["a", "b", "d"]],
    ["li:eq(2), li:last", ["c", "d"]],
    ["ul:eq(1) > li:eq(-2)", ["c"]],
    ["h2, ul:last li:not(.x, .y):first", ["t", "d"]],
    ["li:first-child, li:eq(9)", ["a", "c"]],
    ['li[title="x:first, y"]', ["b"]],
  ] as const)("%s counts among all that matches, as jQuery does", async ([css, texts]) => {
    const html = '<h2>t</h2><ul><li>a<li title="x:first, y">b</ul><ul><li class=x>c<li>d</ul>';
    expect(await selected(html, css)).toEqual(texts);
  });

  test("one that is none is refused", () => {
    expect(() => checkSelector("td[")).toThrow('"td[" is not a CSS selector');
  });

  test("a path made in a browser, on the page or on its safe copy, names the same element", async () => {
    const piece = fc.constantFrom(
      ..."<p> </p> <div> </div> <b> </b> <table> </table> <tr> <td> <ul> <li> <h2> <script></script> text <a> <form> </form> <svg> </svg>".split(
        " ",
      ),
    );
    const pathOf = (node) =>
      node.localName === "body"
        ? "html > body"
        : `${pathOf(node.parentElement)} > :nth-child(${[...node.parentElement.children].indexOf(node) + 1})`;
    const parser = new new JSDOM().window.DOMParser();
    await fc.assert(
      fc.asyncProperty(
        fc.array(piece, { maxLength: 25, size: "max" }),
        fc.constantFrom("", "<!doctype html>"),
        async (pieces, doctype) => {
          const html = `${doctype}${pieces.map((it, at) => it.replace(/^<\w+/, `$& id="e${at}"`)).join("")}`;
          const document = await readDocument(raw(html), { selectors: ["html > body"] });
          for (const shown of [html, await safeCopy(raw(html))]) {
            for (const node of parser.parseFromString(shown, "text/html").querySelectorAll("body [id]")) {
              expect(select(document, pathOf(node)).map((it) => it.attribute("id"))).toEqual([node.id]);
            }
          }
        },
      ),
      runs,
    );
  });

  test("misnested tags are mended as a browser mends them", async () => {
    expect(await selected("<b><div id=a>1</b>2</div>", "#a")).toEqual(["12"]);
  });

  test.each([
    ["<div>".repeat(100_000), /nested more than 4096/],
    ["<b><div></b>".repeat(100_000), /nested more than 4096/],
    [Array.from({ length: 3000 }, (_, at) => `<p><b id=${at}>x</p>`).join(""), /left open/],
  ])("markup that would stall a browser's parser is refused (%#)", async (html, cause) => {
    await expect(selected(html, "body > p")).rejects.toThrow(cause);
  });

  test("the deepest page that is taken can be read", () => {
    expect(seen(`${"<div>".repeat(4096)}deep`)).toBe("deep");
  });
});

test("a table is a grid of its visible cells, with spans filled in and its head first", () => {
  const document = htmlDocument(`<table><caption>Rates</caption><tr><td rowspan=2>VLCC<td hidden>id<td>1<td>2
    <tr hidden><td>old<tr><td colspan=2>3<thead><tr><th>Ship<th>May<th>June</table>`);
  const { caption, rows } = tableOf(select(document, "table")[0]);
  expect(caption).toBe("Rates");
  expect(rows.map(({ cells }) => cells.map((cell) => cellText(cell)).join())).toEqual([
    "Ship,May,June",
    "VLCC,1,2",
    "VLCC,3,3",
  ]);
});

describe("sections", () => {
  const outline = (document) => {
    const layout = layOut(document.root);
    return sectionsOf(document, layout).map(({ title, anchor, start, end }) => [title, anchor, end - start].join(" "));
  };

  test("have an anchor that the page has, and an end", () => {
    const html = `<section id="top"><h1>Settings<a href="#top">¶</a></h1><dl><dt><a href="#net">Network</a></dl>
      <a name="net"></a><h2>Network</h2><dl><dt id="port">port<dd>a<div class="note"><h2>Note</h2>b</div>
      <dt>host<dd>c</dl><p>d<h2 id="port">Disk</h2><h2 hidden>Old</h2></section>`;
    expect(outline(htmlDocument(html))).toEqual([
      "Settings top 11",
      "Network net 8",
      "port port 4",
      "host net 2",
      "Disk top 1",
    ]);
  });

  test("of a PDF are its pages", async () => {
    const document = await readDocument({ url: "", type: "", body: pdfFile([{ text: "One", y: 700 }]) });
    expect(outline(document)).toEqual(["Page 1 page=1 1"]);
  });
});

test("metadata has the language, JSON-LD and scripts as they are written", () => {
  const html = `<html lang="de-AT"><script type="application/ld+json">{"a": "&amp;"}</script><script>b<c</script>`;
  expect(metadataOf(htmlDocument(html))).toMatchObject({
    language: "de-AT",
    jsonLd: ['{"a": "&amp;"}'],
    scripts: ["b<c"],
  });
});
