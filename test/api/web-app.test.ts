import { fileURLToPath } from "node:url";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { createApp } from "../../shared/api/app.ts";
import { startVortal } from "../support/vortal.ts";

const webRoot = fileURLToPath(new URL("../../dist/web", import.meta.url));

test("the app's files need no token, come compressed as the browser accepts, and only the page is asked for again", async () => {
  const app = createApp(startVortal().platform, { webRoot });
  const page = await app.request("/");
  expect(page.headers.get("cache-control")).toBe("no-cache");
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'(?!.*unsafe)/);
  const script = /src="\.(\/assets\/[^"]+\.js)"/.exec(await page.text())![1];
  const get = async (accepted: string) => {
    const response = await app.request(script, { headers: { "accept-encoding": accepted } });
    expect(response.headers.get("cache-control")).toContain("immutable");
    return [response.headers.get("content-encoding"), Buffer.from(await response.arrayBuffer())] as const;
  };
  const [plain, brotli, gzip] = await Promise.all([get(""), get("gzip, deflate, br"), get("br;q=0, gzip;q=0.5")]);
  expect([plain[0], brotli[0], gzip[0]]).toEqual([null, "br", "gzip"]);
  expect([brotliDecompressSync(brotli[1]), gunzipSync(gzip[1])].map(String)).toEqual([
    String(plain[1]),
    String(plain[1]),
  ]);
});

test.each(["/assets/missing.js", "/assets/..%2Findex.html", "/assets/..%2F..%2Fvortal.js"])(
  "%s is not found",
  async (path) => {
    expect((await createApp(startVortal().platform, { webRoot }).request(path)).status).toBe(404);
  },
);
