import { expect, test } from "vitest";
import { html, serveSite } from "../support/site.ts";
import { crawlToEnd, searchFor, startVortal } from "../support/vortal.ts";
import { useStack } from "./support/stack.ts";

const PORTS = ["Rotterdam", "Singapore", "Houston", "Fujairah", "Ningbo"];

test("a site 25 links deep gives the same hits through API Gateway as embedded", async () => {
  const chain = Array.from({ length: 26 }, (_, depth) => {
    const log = Array.from({ length: 20 + depth }, (_, i) => `cargo${depth}x${i}`).join(" ");
    const text = `The tanker reached ${PORTS[depth % PORTS.length]} with crude oil. ${log}`;
    return [`/${depth}`, html(`Voyage ${depth}`, text, depth < 25 ? [`/${depth + 1}`] : [])];
  });
  const site = await serveSite(Object.fromEntries(chain));
  const topic = { name: "deep-voyages", defining: ["tanker"], positive: ["crude oil"], seeds: [`${site.url}/0`] };
  const [stack, embedded] = [await useStack(), startVortal()];

  expect(await crawlToEnd(stack.api, topic)).toMatchObject({ status: "done", fetched: 26, indexed: 26 });
  expect(site.paths()).toHaveLength(26);
  await crawlToEnd(embedded.api, topic);
  for (const query of ["tanker", "Fujairah oil", '"reached Houston"', "cargo25x3"]) {
    const [there, here] = await Promise.all([stack, embedded].map(({ api }) => searchFor(api, topic.name, query)));
    expect(here.total).toBeGreaterThan(0);
    expect(there).toEqual({ ...here, hits: here.hits.map((hit) => ({ ...hit, storedAt: expect.any(Number) })) });
  }
});

test("the web app is served under the stage's path, and the API wants a token", async () => {
  const { url } = await useStack();
  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)![1], url));
  expect(script.headers.get("content-type")).toMatch(/javascript/);
  expect((await fetch(`${url}health`)).status).toBe(200);
  expect((await fetch(`${url}api/topics`)).status).toBe(401);
});

test("a read-only token reads until it is revoked", async () => {
  const { url, api } = await useStack();
  const { token } = await api.call("POST /api/tokens", { body: { name: "stack-reader", role: "read" } });
  const status = async (method: string) =>
    (await fetch(`${url}api/topics`, { method, headers: { authorization: `Bearer ${token}` } })).status;
  expect([await status("GET"), await status("POST")]).toEqual([200, 403]);
  await api.call("DELETE /api/tokens/{name}", { params: { name: "stack-reader" } });
  expect(await status("GET")).toBe(401);
});
