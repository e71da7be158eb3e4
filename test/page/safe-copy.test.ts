import { load } from "cheerio";
import { expect, test } from "vitest";
import { safeCopy, safeHtml } from "../../shared/page/safe-copy.ts";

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
  for (const depth of [4000, 100_000]) await expect(safeHtml("<span/>".repeat(depth))).rejects.toThrow(/nested/);
});
