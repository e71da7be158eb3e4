import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { fileNameOf } from "../../shared/text/attachment.ts";
import { reply, serveSite } from "../support/site.ts";
import { watching } from "./support.ts";

const echo = async (request, response) =>
  reply(
    200,
    { "content-type": "text/plain" },
    `${request.method} ${request.headers["content-type"]} ${await text(request)}`,
  )(request, response);
const values = { seen: { pattern: "(.+)" } };

test("a body is posted with its type and stays a secret, and another body is no change", async () => {
  const { see, save, api, params } = await watching({ body: '{"port":"Oslo"}', values });
  expect((await see(echo)).values.seen.text).toBe('POST application/json {"port":"Oslo"}');
  const { definition } = await api.call("GET /api/watches/{watch}", { params });
  expect(definition.body).toBe("(hidden)");
  await save(definition);
  expect(await see()).toMatchObject({ state: "ok", changed: false });
  await save({ body: "port=Riga" });
  expect(await see()).toMatchObject({
    alerts: [],
    values: { seen: { text: "POST application/x-www-form-urlencoded port=Riga" } },
  });
});

test("a POST follows a redirect to its result, and its body goes to no other site", async () => {
  const { site, see } = await watching({ body: "a=1", values });
  const other = await serveSite({ "/": echo });
  site.pages["/result"] = echo;
  expect((await see(reply(303, { location: "/result" }))).values.seen.text).toBe("GET undefined");
  expect((await see(reply(307, { location: "/result" }))).values.seen.text).toMatch(/^POST .* a=1$/);
  expect(await see(reply(307, { location: other.url }))).toMatchObject({ state: "failing" });
  expect(other.requests).toEqual([]);
});

test("what a step fills in follows its field, and is lent to no other field or site", async () => {
  const { save, api, params } = await watching({ steps: [{ fill: "#word", value: "hunter2" }] });
  const { steps } = (await api.call("GET /api/watches/{watch}", { params })).definition;
  expect(steps).toEqual([{ action: "fill", target: "#word", value: "(hidden)" }]);
  await save({ steps: [{ click: "Members" }, ...steps] });
  await expect(save({ steps: [{ fill: "#search", value: "(hidden)" }] })).rejects.toThrow(
    "no value of the field #search",
  );
  await expect(save({ steps, url: (await serveSite({})).url })).rejects.toThrow("no value of the field #word");
});

test("a value's series goes on under its new name, also when two trade names", async () => {
  const [h1, h2] = [{ css: "h1" }, { css: "h2" }];
  const { see, save, api, params } = await watching({ values: { a: h1, b: h2 } });
  await see("<h1>1</h1><h2>10</h2>");
  await save({ values: { price: h1, b: h2 } });
  await see("<h1>2</h1><h2>20</h2>");
  await save({ values: { b: h1, price: h2 } });
  await see("<h1>3</h1><h2>30</h2>");
  const { names, points } = await api.call("GET /api/watches/{watch}/series", { params });
  expect(names).toEqual(["b", "price"]);
  expect(points.map(({ values }) => values.map(({ number }) => number).join())).toEqual(["1,10", "2,20", "3,30"]);
});

test("a watch's files are named after it in any script", async () => {
  const { site, api } = await watching({ name: "港口 運價" });
  site.pages["/page"] = "<p>Rates</p>";
  const params = { watch: "港口 運價", version: 1 };
  for await (const _ of api.results(await api.call("POST /api/watches/{watch}/check", { params })));
  expect(fileNameOf(await api.request("GET /api/watches/{watch}/history/{version}/page", { params }))).toBe(
    "港口-運價-1.html",
  );
  expect(fileNameOf(await api.request("GET /api/watches/{watch}/series.csv", { params }))).toBe("港口-運價.csv");
});
