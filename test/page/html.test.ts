import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseHtml, readPage } from "../../shared/page/read.ts";
import { resolverFor } from "../../shared/page/resolve.ts";
import { robotsDirectives } from "../../shared/page/robots.ts";
import { normaliseUrl } from "../../shared/text/url.ts";

const parse = (html) => parseHtml(html, "https://example.org/a/b.html");
const texts = (html) => parse(html).blocks.map(({ text }) => text);
const urls = (html) => parse(html).links.map(({ url }) => url);

describe("characters", () => {
  test.each([
    ["only in a meta element", "text/html", Buffer.from('<meta charset="windows-1252"><p>\x93caf\xe9\x94', "latin1")],
    ["made up in the header", "text/html; charset=none", Buffer.from("<p>“café”")],
    ["given by a byte-order mark", "", Buffer.from("\ufeff<p>“café”", "utf16le")],
  ])("a charset %s is read correctly", async (_, type, body) => {
    expect((await readPage({ url: "", type, body })).blocks[0].text).toBe("“café”");
  });

  test("entities are decoded once, in text, titles and addresses", () => {
    const page = parse('<TITLE>R&amp;D</TITLE><p>&amp;lt; &copy 1&nbsp;&#x20ac; <A HREF="?a=1&amp;b&copy=2">x&gt;</A>');
    expect(page).toMatchObject({ title: "R&D", blocks: [{ text: "&lt; © 1 € x>" }] });
    expect(page.links).toEqual([{ url: "https://example.org/a/b.html?a=1&b&copy=2", text: "x>", block: 0 }]);
  });
});

describe("blocks", () => {
  test("end where a browser ends them, end tags or not", () => {
    expect(texts("<ul><li>a<li>b<b>c</ul>d</p>e<br>f<table><tr><td>g<td>h<tr><th>i</table></div>j")).toEqual(
      "a,bc,d,e,f,g h,i,j".split(","),
    );
    expect(texts("<table><tr><td>a<br>b<td>c<td>d</table>")).toEqual(["a", "b", "c d"]);
    expect(parse("<h2>a<h2>b</h2>c").blocks.map(({ heading }) => heading)).toEqual([true, true, false]);
  });

  test("hold nothing that a reader does not see", () => {
    const unseen =
      '<script>"<p>x"</script><style>x</style><svg><title>x</title><style/></svg><template><p>x</template>';
    expect(parse(`${unseen}<svg/><!-- x --><h1>Rates<a href="#rates">¶</a></h1>`)).toMatchObject({
      title: "Rates",
      blocks: [{ text: "Rates" }],
    });
  });
});

describe("links", () => {
  test("know their text and their block", () => {
    expect(parse('<p>a<p>b <a href="c">d\n e</a><a href="/f"><h3>g</h3><p>h</p></a>').links).toEqual([
      { url: "https://example.org/a/c", text: "d e", block: 1 },
      { url: "https://example.org/f", text: "g h", block: 2 },
    ]);
  });

  test("leave out what may not be followed", () => {
    expect(urls('<a href="mailto:a@b.c">a</a><a rel="ugc NoFollow" href="b">b</a><frame src="c">')).toEqual([
      "https://example.org/a/c",
    ]);
    expect(parse('<meta name="ROBOTS" content="none"><a href="b">b</a>')).toMatchObject({ noindex: true, links: [] });
  });

  test("include frames of the same site", () => {
    expect(urls('<iframe src="in"></iframe><iframe src="//ads.example.com/"></iframe>')).toEqual([
      "https://example.org/a/in",
    ]);
  });

  test.each([
    ["1800; url=/logout", undefined],
    ["60", undefined],
    ["5;URL=/new", "https://example.org/new"],
  ])("a refresh of %j leads to %s", (content, url) => {
    expect(parse(`<meta http-equiv=refresh content="${content}">`).refresh).toBe(url);
  });

  test("a base in a comment is ignored, and one after a long head is used", () => {
    const head = `<!-- <base href="/no/"> -->${'<meta name="a" content="b">'.repeat(5000)}`;
    expect(urls(`${head}<base href="/yes/"><base href="/late/"><a href="c">c</a>`)).toEqual([
      "https://example.org/yes/c",
    ]);
  });

  test("a refresh is resolved against the base, and the first canonical link is used", () => {
    const page = parse(`<noscript><meta http-equiv="refresh" content="0; url=/no-script"></noscript>
      <meta http-equiv="Refresh" content="0; URL='next'"><base href="/b/">
      <link rel="canonical" href="one"><link rel="canonical" href="two">
      <link rel="alternate" type="application/rss+xml" href="/feed">`);
    expect([page.refresh, page.canonical, ...page.feeds]).toEqual(
      ["b/next", "b/one", "feed"].map((path) => `https://example.org/${path}`),
    );
  });

  test("the short way to resolve one gives what the long way does", () => {
    const piece = fc.constantFrom(
      ..."../ ./ / // a B.c .. . ~ ( , %7e ;jsessionid=1 ?q #f : \\ http:// HTTP:// h:80/".split(" "),
      " ",
    );
    const base = fc.constantFrom(
      "https://example.org/a/b?q=1",
      "http://h:8080/",
      "http://h/%7ea/;jsessionid=2/",
      "",
      "ftp://h/",
    );
    const reference = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(
        base,
        reference,
        (from, to) => resolverFor(from)(to) === normaliseUrl(to.split("#")[0], from || undefined),
      ),
      { seed: 5, numRuns: 5000 },
    );
  });
});

describe("robots directives", () => {
  test.each([
    ["index, follow, max-image-preview:none", false],
    ["max-image-preview: none max-snippet:-1", false],
    ["googlebot: noindex", false],
    ["googlebot: nofollow, noindex", false],
    ["noimageindex", false],
    ["unavailable_after: Friday, 25-Jun-2030 15:00:00 GMT, NOINDEX", true],
    ["googlebot: nofollow, Vortal: noindex", true],
    [["googlebot: nofollow", "noindex"], true],
    ["noindex nofollow", true],
    ["none", true],
  ])("%j forbids indexing: %s", (value, noindex) => {
    expect(robotsDirectives(value).noindex).toBe(noindex);
  });

  test("in a meta element for another crawler are not for Vortal", () => {
    expect(["googlebot", "Vortal"].map((name) => parse(`<meta name=${name} content=noindex>`).noindex)).toEqual([
      false,
      true,
    ]);
  });
});

describe("limits", () => {
  test("endless nesting or attributes are refused", () => {
    expect(() => parse("<div>".repeat(100_000))).toThrow(/nested more than 4096 deep/);
    expect(() => parse(`<p ${"a ".repeat(100_000)}>`)).toThrow(/4096 attributes/);
  });

  test("tags that old pages leave open are not nesting", () => {
    expect(texts(`<table>${"<tr><td><font>a".repeat(5000)}</table><ul>${"<li><b>b".repeat(5000)}`)).toHaveLength(
      10_000,
    );
  });

  test("any run of markup gives a page whose links stand in its blocks", () => {
    const piece = fc.constantFrom(
      ..."<p> </p> <a\thref=x> </a> <nav> </nav> <main> <td> <h1> <svg> </svg> <title> < & text <!--".split(" "),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
        const { blocks, links } = parse(pieces.join(""));
        expect(blocks.length === 0 || blocks.some(({ main }) => main)).toBe(true);
        expect(links.every(({ block }) => block <= blocks.length)).toBe(true);
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});
