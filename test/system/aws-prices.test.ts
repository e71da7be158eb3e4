import { expect, test } from "vitest";
import { checkPrices, PRODUCT, servePocketPcWeb } from "../price/shops.ts";
import { runCommand } from "../support/command.ts";
import { serveProvider } from "../support/providers.ts";
import { useStack } from "./support/stack.ts";

test("the paper's Pocket PC on AWS: the minute rule finds the drop, and SES sends one mail", async () => {
  const [{ api, mailsTo }, web] = [await useStack(), await servePocketPcWeb()];
  const provider = await serveProvider("searxng", () => web.results);
  await api.call("PUT /api/provider", { body: { provider: "searxng", url: provider.url } });
  const params = { name: "pocket-pc" };
  const to = "pocket-pc@example.org";
  await api.call("POST /api/prices", {
    body: { ...params, product: PRODUCT, every: "1m", below: "250 USD", notify: [to] },
  });
  const first = await checkPrices(api, params.name);
  expect(web.rowsOf(first)).toEqual(["279.50 /microdata", "299.00 /json-ld", "319.99 /plain", "199 /open-graph"]);
  expect(first.rejected).toHaveLength(5);

  web.dropPrice();
  await expect.poll(() => mailsTo(to), { timeout: 150_000, interval: 1000 }).not.toEqual([]);
  expect(web.rowsOf(await checkPrices(api, params.name))).toEqual([
    "239.00 /plain",
    "279.50 /microdata",
    "299.00 /json-ld",
    "199 /open-graph",
  ]);
  await api.call("DELETE /api/prices/{name}", { params });
  expect(await mailsTo(to)).toMatchObject([
    { subject: expect.stringContaining("239.00 USD"), text: expect.stringMatching(/1\. 239.00.*2\. 279.50/s) },
  ]);
});

// In this file, since the stack has one search provider and the tests of a file take turns.
test("doctor finds every part of the stack in order", async () => {
  const { args, api, mailsTo } = await useStack();
  const { url } = await serveProvider("searxng", () => [{ url: "https://example.org/" }]);
  await api.call("PUT /api/provider", { body: { provider: "searxng", url } });

  const { lines } = await runCommand(["doctor", "--to", "doctor@example.org", ...args, "--json"]);

  // The emulator's first tick may not have come yet.
  const working = lines.filter(({ part, state }) => state === "ok" && part !== "schedule").map(({ part }) => part);
  expect(working, JSON.stringify(lines)).toEqual(["store", "queue", "mail", "provider", "model", "browser"]);
  expect(await mailsTo("doctor@example.org")).toHaveLength(1);
});
