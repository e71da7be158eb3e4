import { load } from "cheerio";
import fc from "fast-check";
import { expect, test } from "vitest";
import { safeCopy } from "../../shared/page/safe-copy.ts";

const safeHtml = (html) => safeCopy({ url: "", type: "text/html", body: Buffer.from(html) });

/** Each way to run code or make a request names BAD. */
const ACTIVE = `<!doctype html><head><base href="/BAD/"><meta http-equiv="refresh" content="0"><script src="/BAD"></script>
<link rel="stylesheet" href="/BAD"><style>p > b { color: red }</style></head>
<body onload="BAD()" background="/BAD"><!-- BAD --><script>BAD()</script><noscript><img src="/BAD"></noscript>
<iframe src="/BAD" srcdoc="BAD">BAD</iframe><object data="/BAD"></object><embed src="/BAD"><video poster="/BAD"></video>
<svg onload="BAD()"><image href="/BAD"/></svg><math><mi href="/BAD">x</mi></math>
<template shadowrootmode="open"><img src="/BAD"></template><img src="/BAD" srcset="/BAD 2x" alt="A ship">
<form action="/BAD"><button formaction="/BAD">Go</button></form><a href="/next" ping="/BAD">Next</a>
<table id="rates" class="wide"><tr><td>VLCC<td data-cell="rate">62.5</table>`;

test("a copy keeps nothing that runs or requests", async () => {
  const copy = await safeHtml(ACTIVE);
  expect(copy).not.toMatch(/BAD|refresh| href=/);
  expect(copy).toContain("p > b { color: red }");
  expect(copy).toContain("default-src 'none'");
});

test("a copy holds no password of an address", async () => {
  const copy = await safeHtml('<meta property="og:url" content="//a:secret@h/"><a href="http://a:s@secret@h/b">b</a>');
  expect(copy).not.toContain("secret");
  expect(copy).toContain('data-href="http://h/b"');
});

test("no mixture of tags that change how a browser reads gives an active copy", async () => {
  const contexts = "svg math style title textarea xmp noscript script template select table mtext foreignObject".split(
    " ",
  );
  const piece = fc.constantFrom(
    ...contexts.flatMap((name) => [`<${name}>`, `</${name}>`, `<${name}/>`]),
    ...["<!--", "-->", "<![CDATA[", '<p title="', '">', "<img src=x onerror=BAD>", "&lt;img src=x>", "BAD()"],
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 14, size: "max" }), async (pieces) => {
      const copy = await safeHtml(pieces.join(""));
      for (const scriptingEnabled of [true, false]) {
        const $ = load(copy, { scriptingEnabled });
        expect([$("[src], [onerror]").length, $("script").text()]).toEqual([0, ""]);
      }
    }),
    { seed: 3, numRuns: 10 * Number(process.env.SEEDS ?? 50) },
  );
});

test("styles cannot request, however they spell it", async () => {
  const copy = await safeHtml(`<style>@\\import "a"; p { handlers: u\\rl(a) }</style><p style="x: Image-Set('a')">`);
  expect(copy).not.toMatch(/import|url\(|image-set\(/i);
});

test("each element stays where a selector finds it in the original", async () => {
  const [original, copy] = [load(ACTIVE), load(await safeHtml(ACTIVE))];
  const outline = ($) => [...$("body > *, table *")].map(({ name, attribs }) => [name, attribs.id, attribs.class]);
  expect(outline(copy)).toEqual(outline(original));
  expect(copy("#rates.wide > tbody > tr > td:nth-child(2)[data-cell]").text()).toBe("62.5");
});

test("a text file stays text, and a page past the limits is refused", async () => {
  const copy = await safeCopy({ url: "", type: "text/plain", body: Buffer.from("<script>a & b</script>") });
  expect(load(copy)("p").text()).toBe("<script>a & b</script>");
  await expect(safeHtml("<span/>".repeat(100_000))).rejects.toThrow(/nested/);
});
