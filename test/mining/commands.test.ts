import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { sweepSamples } from "../../shared/mining/samples.ts";
import { DAY } from "../../shared/text/duration.ts";
import { topicSchema } from "../../shared/topic/definition.ts";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { html, serveSite } from "../support/site.ts";
import { addRecords, collect, startVortal, temporaryFolder } from "../support/vortal.ts";
import { PARCELS, records, SHIPS } from "./pages.ts";

test("mining writes a topic file with the counts, saves nothing, and never overwrites a review", async () => {
  const folder = temporaryFolder();
  const site = await serveSite(Object.fromEntries(SHIPS.map((text, at) => [`/${at}`, html("", text)])));
  const urls = SHIPS.map((_, at) => `${site.url}/${at}`);
  const [parcels, file] = [join(folder, "parcels.jsonl"), join(folder, "ships.yaml")];
  // Padded past what one request takes.
  const padded = PARCELS.map((text, _id) => JSON.stringify({ _id, text: text.padEnd(1_500_000) }));
  writeFileSync(parcels, padded.join("\n"));
  const vortal = (...args) => runCommand([...args, "--data", join(folder, "data"), ...ON_LOOPBACK]);
  const mine = () => vortal("topic", "mine", "ships", "--relevant", ...urls, "--irrelevant", parcels, "-o", file);

  expect(await mine()).toMatchObject({ status: 0 });
  const written = readFileSync(file, "utf8");
  expect(written).toContain("- VLCC # in 4 of 4 relevant, 0 of 3 irrelevant");
  expect(topicSchema.parse(parse(written))).toMatchObject({ name: "ships", seeds: urls });
  expect(await mine()).toMatchObject({ status: 2, stderr: expect.stringContaining("exists already") });
  expect((await vortal("topic", "list", "--json")).lines).toEqual([]);

  writeFileSync(file, "Name: ships\nPositive: VLCC\ncrawl: {max pages: 7}");
  const expanded = parse((await vortal("topic", "expand", file, ...urls, parcels)).stdout);
  expect(expanded).toMatchObject({ positive: expect.arrayContaining(["VLCC", "tanker"]), crawl: { maxPages: 7 } });
});

test("a topic's terms are expanded from its own pages, and the topic stays as it was", async () => {
  const { api } = startVortal();
  await api.call("POST /api/topics", { body: { name: "ships", positive: ["VLCC"] } });
  const expand = async () =>
    collect(api.results(await api.call("POST /api/terms/expand", { body: { topic: "ships", positive: ["VLCC"] } })));

  await expect(expand()).rejects.toThrow("ships has no pages yet");
  await addRecords(api, "ships", records([...SHIPS, ...PARCELS]));
  const terms = (await expand()).map(({ term }) => term);
  expect(terms).toContain("tanker");
  expect(terms).not.toContain("FedEx");
  const { definition } = await api.call("GET /api/topics/{topic}", { params: { topic: "ships" } });
  expect(definition.positive).toEqual(["VLCC"]);
});

test("a source with no text is reported, and old samples are swept away", async () => {
  const { api, platform } = startVortal();
  const ticket = await api.call("POST /api/samples", { body: { sources: records([...SHIPS, " "]) } });
  expect(await collect(api.results(ticket))).toEqual([{ read: 4, failures: [{ id: "4", error: "it has no text" }] }]);
  const mine = async () =>
    collect(api.results(await api.call("POST /api/terms/mine", { body: { relevant: [ticket.job] } })));

  await sweepSamples(platform);
  expect(await mine()).not.toEqual([]);
  await sweepSamples({ ...platform, now: () => Date.now() + 3 * DAY });
  await expect(mine()).rejects.toThrow("is no sample");
});

test("a description proposes terms by words alone, and stands for the terms in an expansion", async () => {
  const { api } = startVortal();
  const propose = async (description) =>
    (await api.call("POST /api/terms/describe", { body: { description } })).terms.map(({ term }) => term);
  expect(await propose("Birds of prey and how they hunt")).toEqual(expect.arrayContaining(["Birds of prey", "owl"]));
  expect(await propose("Rebasing in git")).toEqual(["Rebasing", "git"]);
  await expect(propose(" ")).rejects.toThrow("description");

  await api.call("POST /api/topics", { body: { name: "ships" } });
  await addRecords(api, "ships", records([...SHIPS, ...PARCELS]));
  const ticket = await api.call("POST /api/terms/expand", {
    body: { topic: "ships", description: "All about the VLCC" },
  });
  const [first, ...others] = (await collect(api.results(ticket))).map(({ term }) => term);
  expect([first, others]).toEqual(["VLCC", expect.arrayContaining(["tanker"])]);
});
