import { expect, test } from "vitest";
import { startVortal } from "../support/vortal.ts";

const url = "http://127.0.0.1:9/shop/anchor.html?key=hunter2";

test("a price watch with no name is named after its product or its shop, and replaces no other", async () => {
  const { api } = startVortal();
  const names = [];
  for (const product of ["Delta Anchor", "Delta anchor", undefined])
    names.push((await api.call("POST /api/prices", { body: { product, urls: [url] } })).name);
  expect(names).toEqual(["delta-anchor", "delta-anchor-2", "127.0.0.1-shop-anchor"]);
  await expect(api.call("POST /api/prices", { body: { urls: [url], below: "cheap" } })).rejects.toThrow(/^below: /);
  const { paths } = await (await api.request("GET /api/openapi.json")).json();
  const { schema } = paths["/api/prices"].post.requestBody.content["application/json"];
  expect(schema).toMatchObject({ properties: { name: {}, product: {} }, required: [] });
});

test("a new watch with no name is named after its address, without the key in its query", async () => {
  const { api } = startVortal();
  const { watches } = await api.call("POST /api/watches", {
    query: { revision: "new" },
    body: [{ url }, { name: "", url }],
  });
  expect(watches.map(({ name }) => name)).toEqual(["127.0.0.1-shop-anchor", "127.0.0.1-shop-anchor-2"]);
  await expect(api.call("POST /api/watches", { body: { url } })).rejects.toThrow("name: is required");
});
