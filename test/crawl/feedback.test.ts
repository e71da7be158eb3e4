import { expect, test } from "vitest";
import { html, serveSite } from "../support/site.ts";
import { addRecords, crawlToEnd, searchFor, settle, startVortal } from "../support/vortal.ts";

const PARCELS = "Free shipping on parcels: envelopes, stamps, couriers, labels, boxes, doorstep delivery and returns.";

async function crawled() {
  const site = await serveSite({
    "/": html("Shipping", "Shipping of crude by sea.", ["/parcels", "/more-parcels", "/soup"]),
    "/parcels": html("Parcel shipping", `${PARCELS} Monday.`),
    "/more-parcels": html("Shipping parcels", `${PARCELS} Friday.`),
    "/soup": html("Soup", "Simmer the lentils."),
  });
  const { api, platform } = startVortal();
  const topic = { name: "ships", positive: ["shipping"], seeds: [site.url] };
  await crawlToEnd(api, topic);
  site.requests.length = 0;
  const found = async (q: string) => {
    await settle(platform);
    return (await searchFor(api, "ships", q)).hits.map((hit) => hit.id.replace(site.url, "")).sort();
  };
  const mark = (path: string, onTopic: boolean | null) =>
    api.call("POST /api/topics/{topic}/marks", { params: { topic: "ships" }, body: { id: site.url + path, onTopic } });
  return { site, api, topic, found, mark };
}

test("edited terms score the stored pages again, with no new fetch", async () => {
  const { site, api, topic, found } = await crawled();
  expect(await found("lentils")).toEqual([]);

  await api.call("POST /api/topics", { body: { ...topic, positive: [], defining: ["lentils"] } });

  expect(await found("lentils")).toEqual(["/soup"]);
  expect(await found("parcels")).toEqual([]);
  expect(site.requests).toEqual([]);
});

test("a result marked off topic goes, with those like it, and all return when the mark is lifted", async () => {
  const { site, found, mark } = await crawled();

  await mark("/parcels", false);
  expect(await found("shipping")).toEqual(["/"]);

  await mark("/parcels", null);
  expect(await found("shipping")).toEqual(["/", "/more-parcels", "/parcels"]);
  expect(site.requests).toEqual([]);
});

test("marking what is not a result is refused", async () => {
  await expect((await crawled()).mark("/nowhere", true)).rejects.toThrow(/no result with the id/);
});

test("added documents are scored again too", async () => {
  const { api, platform } = startVortal();
  await addRecords(api, "notes", [
    { id: "sea", text: "A note on tankers" },
    { id: "land", text: "A note on lorries" },
  ]);
  const first = async (positive: string) => {
    await api.call("POST /api/topics", { body: { name: "notes", positive: [positive] } });
    await settle(platform);
    return (await searchFor(api, "notes", "note")).hits[0].id;
  };
  expect([await first("tankers"), await first("lorries")]).toEqual(["sea", "land"]);
});
