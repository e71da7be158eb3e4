import { expect, test } from "vitest";
import { UrlSet } from "../../shared/crawl/lane/url-set.ts";

test("a set of URLs holds each once, and no others, as it grows", () => {
  const urls = Array.from({ length: 5000 }, (_, number) => `https://example.org/${number}`);
  const added = urls.filter((_, number) => number % 2 === 0);
  const set = new UrlSet();
  for (const url of [...added, ...added]) set.add(url);
  expect(set.size).toBe(added.length);
  expect(urls.filter((url) => set.has(url))).toEqual(added);
});
