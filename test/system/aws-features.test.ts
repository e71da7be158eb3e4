import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pdfFile } from "../page/pdf-file.ts";
import { commandsOn } from "../support/scenario.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { collect, crawlToEnd, temporaryFolder } from "../support/vortal.ts";
import { useStack } from "./support/stack.ts";

/* What only a deployed bundle can get wrong: libraries that load on first use, data files, and each role's grants. */

test("the bundle reads PDFs and carries WordNet", async () => {
  const { api } = await useStack();
  const text = "The battery lost its charge, so the voltage of its cells fell.";
  const site = await serveSite({
    "/a.pdf": reply(200, { "content-type": "application/pdf" }, pdfFile([{ text, y: 700 }])),
  });
  const sources = [{ kind: "url", id: "a", url: `${site.url}/a.pdf` }];
  const results = async (operation, body) => collect(api.results(await api.call(operation, { body })));

  expect(await results("POST /api/read", { sources })).toMatchObject([{ text }]);
  expect(JSON.stringify(await api.call("GET /api/senses", { query: { word: "battery" } }))).toContain(
    "battery%1:06:00::",
  );
  expect(await results("POST /api/rate", { query: "battery", senses: ["battery%1:06:00::"], sources })).toMatchObject([
    { relevant: true },
  ]);
});

test("a file larger than a request to Lambda goes up in parts, and is read whole", async () => {
  const { args } = await useStack();
  const file = join(temporaryFolder(), "large.html");
  const padding = `<!-- ${"x".repeat(3.5 * 1024 * 1024)} -->`;
  const paragraphs = ["The tanker left Houston.", "It called at Fujairah.", "It reached Ningbo."];
  writeFileSync(file, `<title>Voyage</title>${paragraphs.map((text) => `<p>${text}</p>`).join(padding)}`);

  const [{ title, text }] = await commandsOn(args)("read", file);
  expect([title, text.split(/\n+/)]).toEqual(["Voyage", paragraphs]);
});

test("a watch's login is kept as a secret, and its scheduled check and its alert run under their roles", async () => {
  const { api, mailsTo } = await useStack();
  const site = await serveSite({ "/": html("Quotes", "<b>tom.com 1.9</b>") });
  const params = { watch: "stack-roles" };
  const watch = {
    name: params.watch,
    url: site.url,
    pattern: "tom.com (\\S+)",
    values: { quote: { css: "b" } },
    headers: { authorization: "Bearer s3cret" },
    notify: ["roles@example.org"],
  };
  await api.call("POST /api/watches", { body: watch });
  const values = async () => (await api.call("GET /api/watches/{watch}", { params })).values;
  await expect.poll(values, { timeout: 120_000, interval: 500 }).toMatchObject({ quote: { text: "tom.com 1.9" } });
  expect(site.requests.at(-1)!.headers.authorization).toBe("Bearer s3cret");

  site.pages["/"] = html("Quotes", "<b>tom.com 2.1</b>");
  await collect(api.results(await api.call("POST /api/watches/{watch}/check", { params })));
  expect(await mailsTo("roles@example.org")).toMatchObject([
    { from: "alerts@example.org", text: expect.stringContaining("2.1") },
  ]);
  await api.call("DELETE /api/watches/{watch}", { params });
});

test("a crawl keeps its cookies from one turn to the next", async () => {
  const { api } = await useStack();
  let visitors = 0;
  const site = await serveSite({
    "/": (request, response) =>
      (request.headers.cookie
        ? reply(200, { "content-type": "text/html" }, html("Club", "Members only"))
        : reply(302, { location: "/", "set-cookie": `visitor=${++visitors}` }))(request, response),
  });
  const params = { topic: "stack-cookies" };
  expect(await crawlToEnd(api, { name: params.topic, seeds: [site.url] })).toMatchObject({ indexed: 1 });
  await api.call("POST /api/topics/{topic}/crawl", { params, body: { action: "refresh" } });
  await expect.poll(() => site.paths().length, { timeout: 120_000, interval: 500 }).toBeGreaterThan(2);
  expect([visitors, site.requests.at(-1)!.headers.cookie]).toEqual([1, "visitor=1"]);
  await api.call("DELETE /api/topics/{topic}", { params });
});
