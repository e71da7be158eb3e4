import { expect, test } from "vitest";
import { html, reply, serveSite } from "../support/site.ts";
import { collect, startVortal } from "../support/vortal.ts";
import { pdfFile } from "./pdf-file.ts";

async function read(api, pages) {
  const site = await serveSite(pages);
  const sources = Object.keys(pages).map((id) => ({ kind: "url", id, url: site.url + id }));
  const ticket = await api.call("POST /api/read", { body: { sources } });
  const firstPage = async () => (await api.call("GET /api/jobs/{id}", { params: { id: ticket.job } })).results;
  await expect.poll(firstPage, { timeout: 30_000 }).not.toEqual([]);
  return { firstPage: await firstPage(), results: await collect(api.results(ticket)) };
}

test("pages and PDFs are read, and a failure spoils no other", async () => {
  const text = "Rates for very large crude carriers rose in March.";
  const { results } = await read(startVortal().api, {
    "/a": html("Rates", text),
    "/b": reply(404),
    "/c": reply(200, { "content-type": "application/pdf" }, pdfFile([{ text, y: 700 }], { info: "/Title (Report)" })),
  });
  expect(results).toEqual([
    { id: "/a", title: "Rates", text, type: "other", summary: text },
    { id: "/b", error: "HTTP 404" },
    { id: "/c", title: "Report", text, type: "other", summary: text },
  ]);
});

test("results come in pages that a Lambda can reply", async () => {
  const { api } = startVortal();
  const text = (megabytes) => reply(200, { "content-type": "text/plain" }, "x".repeat(megabytes * 2 ** 20));
  const { firstPage, results } = await read(api, { "/a": text(2.5), "/b": text(2.5), "/c": text(5) });
  expect(results.map(({ text, error }) => error ?? text.length / 2 ** 20)).toEqual([
    2.5,
    2.5,
    expect.stringMatching(/limit/),
  ]);
  expect(firstPage).toHaveLength(1);
});
