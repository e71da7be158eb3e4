import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { serveMail } from "../support/mail.ts";
import { serveProvider } from "../support/providers.ts";
import { temporaryFolder } from "../support/vortal.ts";
import { PRODUCT, servePocketPcWeb } from "./shops.ts";

test("the paper's Pocket PC: search, reject the decoys, list cheapest first, and mail once when a price drops", async () => {
  const [web, mail, folder] = [await servePocketPcWeb(), await serveMail(), temporaryFolder()];
  const provider = await serveProvider("searxng", () => web.results);
  const vortal = async (...args: string[]) => {
    const options = ["--json", "--data", join(folder, "data"), ...ON_LOOPBACK];
    const { status, stderr, lines } = await runCommand([...args, ...options], { ...provider.env, ...mail.env });
    expect(status, stderr).toBe(0);
    return lines[0];
  };
  const file = join(folder, "pocket-pc.yaml");
  writeFileSync(file, `name: pocket-pc\nproduct: ${PRODUCT}\nbelow: 250 USD\nnotify: [me@example.org]\n`);

  const added = await vortal("price", "add", file);
  expect(web.rowsOf(added)).toEqual(["279.50 /microdata", "299.00 /json-ld", "319.99 /plain", "199 /open-graph"]);
  expect(Object.fromEntries(added.rejected.map(({ url, reason }) => [new URL(url).pathname, reason]))).toEqual({
    "/review": "a review or an article, not a shop",
    "/case": "an accessory (leather case)",
    "/successor": "another model (pc 2)",
    "/rival": 'perhaps another product: its name lacks "ipaq"',
    "/forum": "it offers nothing for sale",
  });
  expect(mail.mails).toEqual([]);

  web.dropPrice();
  expect((await vortal("price", "check", "pocket-pc")).alerts).toHaveLength(1);
  expect((await vortal("price", "check", "pocket-pc")).alerts).toEqual([]);
  expect(mail.mails).toHaveLength(1);
  expect(mail.mails[0].subject).toBe(`${PRODUCT}: 239.00 USD at 127.0.0.1: below your target of 250 USD`);
  expect(mail.mails[0].text).toMatch(
    /319.99 USD → 239.00 USD.*1\. 239.00.*2\. 279.50.*3\. 299.00.*4\. 199 USD.*out of stock/s,
  );
  expect((await vortal("price", "show", "pocket-pc")).offers).toMatchObject([
    { amount: "239.00", currency: "USD", availability: "InStock", change: { from: "319.99", percent: -25.3 } },
    { amount: "279.50" },
    { amount: "299.00" },
    { amount: "199", availability: "OutOfStock" },
  ]);
  expect(new Set(provider.queries)).toEqual(new Set([`${PRODUCT} price`]));
  expect(web.paths().filter((path) => path === "/review")).toHaveLength(1);
}, 180_000);
