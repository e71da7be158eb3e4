import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { pythonPeer } from "../bench/benchmark.ts";
import { runCommand } from "../support/command.ts";
import { reply, serveSite } from "../support/site.ts";
import { addRecords, crawlToEnd, searchFor, startVortal, temporaryFolder } from "../support/vortal.ts";

const VERSION = "1.7.5";

const page = (title: string, body: string, lang = "en") =>
  `<!doctype html><html lang="${lang}"><title>${title}</title><main><h1>${title}</h1>${body}</main>`;
const REPORT = Array.from({ length: 40 }, (_, n) => `Tanker ${n} carried freight to berth ${n * 7}.`).join(" ");

test("Python's warcio checks an exported WARC, and adding it gives the same search results", async () => {
  const { api, folder } = startVortal();
  const links = ["hull", "de", "latin", "report", "reprint"].map(
    (name) => `<a href="/${name}">${name === "hull" ? "leviathan" : name}</a>`,
  );
  const site = await serveSite({
    "/": page("Tankers", `<p>All about the tanker and its freight: ${links.join(", ")}.</p>`),
    "/hull": page(
      "Building a tanker",
      `<h2 id="keel">Keel</h2><p>Steel is laid first.</p><h2 id="skin">Skin</h2><p>A double hull follows.</p>`,
    ),
    "/de": page("Der Tanker", "<p>Die Häfen sind für den Tanker und die großen Schiffe nicht tief genug.</p>", "de"),
    "/latin": reply(
      200,
      { "content-type": "text/html; charset=windows-1252" },
      Buffer.from(page("Tanker café", "<p>Crème on a tanker."), "latin1"),
    ),
    "/report": page("Tanker report", `<p>${REPORT}</p>`),
    "/reprint": page("Tanker report", `<p>${REPORT} Reprinted.</p>`),
    // Only the feed has this page's date.
    "/feed": (request, response) =>
      reply(
        200,
        { "content-type": "application/rss+xml" },
        `<rss version="2.0"><channel><title>News</title><item><title>Hull</title><link>http://${request.headers.host}/hull</link><pubDate>Fri, 01 Mar 2024 10:00:00 GMT</pubDate></item></channel></rss>`,
      )(request, response),
  });
  await crawlToEnd(api, {
    name: "first",
    defining: ["tanker"],
    positive: ["freight"],
    seeds: [`${site.url}/feed`, site.url],
    crawl: { scope: "seed-hosts" },
  });
  await addRecords(api, "first", [{ id: "note №1", title: "A note", text: "The tanker sails at dawn." }]);
  const file = join(temporaryFolder(), "first.warc.gz");
  const vortal = async (...args: string[]) => (await runCommand([...args, file, "--data", folder, "--json"])).lines;
  expect(await vortal("topic", "export", "first")).toMatchObject([{ pages: 7 }]);

  const warcio = join(pythonPeer(`warcio-${VERSION}`, [`warcio==${VERSION}`]), "warcio");
  const { stdout } = await promisify(execFile)(warcio, ["check", "--verbose", file]);
  expect(stdout.match(/digest pass/g)).toHaveLength(7);

  expect(await vortal("add", "second")).toMatchObject([{ indexed: 7 }]);
  // A backup must hold them too, though they have fingerprints as crawled pages do.
  const [backup, restored] = [join(temporaryFolder(), "backup"), startVortal()];
  await runCommand(["export", backup, "--data", folder]);
  await runCommand(["restore", backup, "--data", restored.folder]);
  expect(await restored.api.call("GET /api/topics/{topic}/about", { params: { topic: "second" } })).toMatchObject({
    pages: 7,
  });

  const expected = {
    leviathan: expect.arrayContaining([expect.objectContaining({ title: "Building a tanker" })]),
    "double hull after:2024": [{ published: "2024-03-01", section: { url: `${site.url}/hull#skin` } }],
    "hafen lang:de": [{ language: "de" }],
    crème: [{ title: "Tanker café" }],
    berth: [{ title: "Tanker report" }],
    tanker: Array(6).fill({}),
  };
  for (const [q, hits] of Object.entries(expected)) {
    const [first, second] = await Promise.all(["first", "second"].map((topic) => searchFor(api, topic, q)));
    expect(first.hits, q).toMatchObject(hits);
    expect(second, q).toEqual(first);
  }
});
