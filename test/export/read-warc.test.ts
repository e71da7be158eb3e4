import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { archivedPages } from "../../cli/warc-file.ts";
import { temporaryFolder } from "../support/vortal.ts";

const bytes = (...parts: (string | Buffer)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function record(type: string, uri: string, block: string | Buffer, contentType = "application/http;msgtype=response") {
  const fields = `WARC-Type: ${type}\r\nWARC-Target-URI: ${uri}\r\nContent-Type: ${contentType}`;
  return bytes(`WARC/1.0\r\n${fields}\r\nContent-Length: ${Buffer.byteLength(block)}\r\n\r\n`, block, "\r\n\r\n");
}

const response = (path: string, status: number, headers: string[], body: string | Buffer = "") =>
  record(
    "response",
    `<http://site.test${path}>`,
    bytes([`HTTP/1.1 ${status} X`, ...headers, "", ""].join("\r\n"), body),
  );

const chunked = (body: Buffer) =>
  bytes(
    ...[body.subarray(0, 5), body.subarray(5), ""].flatMap((part) => [`${part.length.toString(16)}\r\n`, part, "\r\n"]),
  );

const HTML = "Content-Type: text/html";

async function read(file: Buffer) {
  const path = join(temporaryFolder(), "a.warc");
  writeFileSync(path, file);
  const [found, notes] = [[] as string[], [] as string[]];
  try {
    for await (const page of archivedPages(path, (note) => notes.push(note.slice(path.length))))
      found.push(`${page.id.replace("http://site.test", "")} ${page.error ?? page.body}`);
    return { found, notes };
  } catch (error) {
    return { found, error: error.message };
  }
}

const RECORDS = [
  record("warcinfo", "", "software: Wget", "application/warc-fields"),
  record("response", "dns:site.test", "20240101\nsite.test. 60 IN A 127.0.0.1", "text/dns"),
  record("request", "http://site.test/", "GET / HTTP/1.1\r\nCookie: a=b\r\n\r\n"),
  response("/robots.txt", 200, ["Content-Type: text/plain"], "User-agent: *"),
  response("/plain?utm_source=x", 200, [HTML], "<p>Plain"),
  response("/both", 200, [HTML, "transfer-encoding: Chunked", "Content-Encoding: gzip"], chunked(gzipSync("<p>Both"))),
  response("/brotli", 200, [HTML, "Content-Encoding: br"], brotliCompressSync("<p>Brotli")),
  response("/joined", 200, [HTML, "Transfer-Encoding: chunked"], "<p>Joined already"),
  record("response", "http://ann:secret@site.test/lf", `HTTP/1.0 200 OK\n${HTML}\n\n<p>Bare`),
  record("resource", "http://site.test/saved", "<p>Saved", "text/html"),
  record("resource", "metadata://gnu.org/wget.log", "A log", "text/plain"),
  response("/moved", 301, [HTML, "Location: /plain"], "<p>Moved"),
  response("/missing", 404, [HTML], "<p>Not found"),
  response("/logo", 200, ["Content-Type: image/png"], "PNG"),
  record("revisit", "http://site.test/plain", `HTTP/1.1 200 OK\r\n${HTML}\r\n\r\n`),
  response("/spoilt", 200, [HTML, "Content-Encoding: br"], "not Brotli at all"),
  response("/bomb", 200, [HTML, "Content-Encoding: gzip"], gzipSync(Buffer.alloc(11 << 20))),
];

test.each([
  ["plain", bytes(...RECORDS)],
  ["gzipped by record", bytes(...RECORDS.map((each) => gzipSync(each)))],
  ["gzipped whole", gzipSync(bytes(...RECORDS))],
])("a %s archive gives its pages as a browser saw them, and says what else it held", async (_, file) => {
  expect(await read(file)).toEqual({
    found: [
      "/plain <p>Plain",
      "/both <p>Both",
      "/brotli <p>Brotli",
      "/joined <p>Joined already",
      "/lf <p>Bare",
      "/saved <p>Saved",
      expect.stringContaining("/spoilt it could not be unpacked"),
      "/bomb larger than the limit of 10 MB",
    ],
    notes: [": passed over not pages (2), redirects (1), errors (1), repeats (1)."],
  });
});

test("an archive that is cut anywhere gives the pages before the cut, and says so", async () => {
  const [first, last] = ["/a", "/b"].map((path) => response(path, 200, [HTML], `<p>The page ${path}`));
  // A plain record's last four bytes only part it from the next.
  for (const [whole, cut, spare] of [
    [first, last, 4],
    [gzipSync(first), gzipSync(last), 0],
  ] as const) {
    // warcio takes any line of two bytes for a blank one.
    for (let length = 3; length < cut.length - spare; length++) {
      const { found, error } = await read(bytes(whole, cut.subarray(0, length)));
      expect([length, found[0], error]).toEqual([length, "/a <p>The page /a", expect.stringContaining("cut short")]);
      expect(found.slice(1).filter((page) => page !== "/b <p>The page /b")).toEqual([]);
    }
  }
});

test("a file that is no archive, or has no page, is refused", async () => {
  expect((await read(bytes("<html>\n<p>Hello"))).error).toBe("it is not a WARC file");
  for (const file of [bytes(), RECORDS[0]]) expect((await read(file)).error).toBe("the archive holds no page");
});
