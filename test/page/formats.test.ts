import { describe, expect, test } from "vitest";
import { textOf } from "../../shared/page/layout.ts";
import { formatOf, readDocument, readPage } from "../../shared/page/read.ts";
import { isEncoding } from "../../shared/text/decode.ts";

const raw = (bytes, type, encoding) => ({ url: "", type, body: Buffer.from(bytes, "latin1"), encoding });
const read = async (...given) => textOf((await readDocument(raw(...given))).root);
const utf8 = (text) => Buffer.from(text).toString("latin1");
const OPEN_IN_1251 = "\xee\xf2\xea\xf0\xfb\xf2";

test.each([
  ["\r\n%PDF-1.7", "text/html", "pdf"],
  ["<!DOCTYPE html><p>a", "application/octet-stream", "html"],
  ["<p>a", "", "html"],
  ["a < b", "", "text"],
  ["<feed/>", "Application/Atom+XML; charset=utf-8", "xml"],
  ["{}", "application/ld+json", "json"],
  ["a,b", "text/csv", "csv"],
  ["\xff\xfea\0", "application/octet-stream", "text"],
  ["PK\x03\x04\0", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "office"],
  ["PK\x03\x04\0", "application/zip", undefined],
])("%j as %j is %s", (bytes, type, format) => {
  expect(formatOf(raw(bytes, type))).toBe(format);
});

test.each(["text/css", "application/json", "application/octet-stream"])("%s is not indexed", async (type) => {
  await expect(readPage(raw("{}", type))).rejects.toThrow("is not a kind of page");
});

describe("encodings", () => {
  test("words in an undeclared one are refused with the remedy, which mends them", async () => {
    for (const type of ["text/csv", "text/csv; charset=utf-8"]) {
      await expect(read(`port,${OPEN_IN_1251}`, type)).rejects.toThrow(/or in UTF-8; set encoding/);
      expect(await read(`port,${OPEN_IN_1251}`, type, "windows-1251")).toBe("port,открыт");
    }
  });

  test("undeclared Western text keeps its letters and signs", async () => {
    expect(await read("<p>\xa312 or \x8014 in Malm\xf6, Gr\xf6\xdfe", "text/html")).toBe("£12 or €14 in Malmö, Größe");
  });

  test("stray bytes lose no page", async () => {
    expect(await read(`${utf8("Zürich ")}\xa35`, "text/html; charset=utf-8")).toBe("Zürich \ufffd5");
    expect(await read(`<script>// ${OPEN_IN_1251}</script>Open`, "text/html")).toBe("Open");
  });

  test("a declaration after a long head is heeded", async () => {
    const page = `<!--${" ".repeat(5000)}--><meta charset="windows-1251"><p>${OPEN_IN_1251}`;
    expect(await read(page, "text/html")).toBe("открыт");
  });

  test("one that browsers refuse is refused by name", async () => {
    await expect(read("a", "text/html; charset=iso-2022-kr")).rejects.toThrow("ISO-2022-KR");
    expect(await read("a", "text/html; charset=iso-2022-kr", "utf-8")).toBe("a");
    expect(["CP1251", "latin1", "iso-2022-kr", "klingon"].map(isEncoding)).toEqual([true, true, false, false]);
  });
});
