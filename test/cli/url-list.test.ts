import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listedUrls } from "../../cli/url-list.ts";
import { collect, temporaryFolder } from "../support/vortal.ts";

const [A, B] = ["https://example.org/a", "https://example.org/b?at=1,2"];

function urlsIn(name: string, text: string) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, text);
  return collect(listedUrls(path));
}

test.each([
  ["list.txt", `# https://example.org/old\r\n${A}\r\n\r\n${B}\r\n`],
  ["list.txt", `${A},${B};`],
  ["list.csv", `${A}\n${B}\n`],
  ["list.csv", `url,name\n${A},Alpha\n"${B}",Beta\n`],
  ["LIST.CSV", `My shops\n\nname;url;price\nAlpha;${A};12,50\nBeta;${B};13\n`],
])("%s holding %j gives its addresses and no other cell", async (name, text) => {
  expect(await urlsIn(name, text)).toEqual([A, B]);
});

test("a list with no address is refused", async () => {
  await expect(urlsIn("list.csv", "url,name\n")).rejects.toThrow("lists no address");
});

test("a table with an unclosed quote is refused, and loses no row in silence", async () => {
  await expect(urlsIn("list.csv", `name,url\nAlpha,${A}\n"Beta,${A}\nGamma,${A}\n`)).rejects.toThrow("never closed");
});
