import { expect, test } from "vitest";
import { issueFirstToken } from "../../shared/access/tokens.ts";
import { allRoutes } from "../../shared/api/routes.ts";
import { addRecords, collect, serveApi, settle, startVortal } from "../support/vortal.ts";

const routes = await allRoutes();

async function served() {
  const { api, platform } = startVortal();
  const send = serveApi(platform);
  const ask = (operation: string, token?: string, body?: string) => {
    const [method, path] = operation.split(" ");
    return send(path, { method, body, headers: token ? { authorization: `Bearer ${token}` } : {} });
  };
  return { api, platform, ask, admin: (await issueFirstToken(platform))! };
}

test("every route but /health needs a token while no topic is public", async () => {
  const { api, ask } = await served();
  await addRecords(api, "x", [{ id: "1", text: "secret" }]);
  for (const operation of [...Object.keys(routes), "GET /api/openapi.json"]) {
    for (const token of [undefined, "wrong"]) {
      expect([operation, (await ask(operation.replace(/\{\w+\}/g, "x"), token)).status]).toEqual([operation, 401]);
    }
  }
  expect((await ask("GET /health")).status).toBe(200);
});

test("anyone may search a public topic, but not read its definition", async () => {
  const { api, ask } = await served();
  await api.call("POST /api/topics", { body: { name: "open", public: true } });
  expect((await ask("GET /api/topics/open/search?q=a")).status).toBe(200);
  expect((await ask("GET /api/topics/open")).status).toBe(401);
});

test("a read-only token looks but does not change, and a revoked one does neither", async () => {
  const { api, platform, ask } = await served();
  const { token } = await api.call("POST /api/tokens", { body: { name: "guest", role: "read" } });
  expect((await ask("GET /api/topics", token)).status).toBe(200);
  expect((await ask("POST /api/topics", token, '{"name":"a"}')).status).toBe(403);

  await api.call("DELETE /api/tokens/{name}", { params: { name: "guest" } });

  expect((await ask("GET /api/topics", token)).status).toBe(401);
  await expect(api.call("DELETE /api/tokens/{name}", { params: { name: "admin" } })).rejects.toThrow(/last admin/);
  expect(await issueFirstToken(platform)).toBeUndefined();
});

test("a read-only token follows the jobs that it may start, and can neither read nor end an admin's", async () => {
  const { api, ask, admin } = await served();
  const { token } = await api.call("POST /api/tokens", { body: { name: "guest", role: "read" } });
  await api.call("POST /api/topics", { body: { name: "t" } });
  const sources = [{ kind: "record", id: "1", title: "", text: "private" }];
  for (const { job } of [await api.call("POST /api/export"), await api.call("POST /api/read", { body: { sources } })]) {
    for (const method of ["GET", "DELETE"]) expect((await ask(`${method} /api/jobs/${job}`, token)).status).toBe(403);
    expect((await ask(`GET /api/jobs/read-${job}`, token)).status).toBe(404);
    expect((await ask(`GET /api/jobs/read-%2F..%2F${job}`, token)).status).toBe(404);
    expect((await ask(`GET /api/jobs/${job}`, admin)).status).toBe(200);
  }

  const { job } = await (await ask("POST /api/topics/t/why", token, '{"url":"http://127.0.0.1:9/"}')).json();
  for (const method of ["GET", "DELETE"]) expect((await ask(`${method} /api/jobs/${job}`, token)).status).toBe(200);
});

test("bad and oversized requests are refused with their cause", async () => {
  const { ask, admin } = await served();
  const refusal = async (body: string) => {
    const response = await ask("POST /api/topics", admin, body);
    return [response.status, (await response.json()).error];
  };
  expect(await refusal("{")).toEqual([400, expect.stringContaining("not JSON")]);
  expect(await refusal('{"name":"a","seed":[]}')).toEqual([400, expect.stringContaining('unknown setting "seed"')]);
  expect(await refusal('{"name":"a","seeds":["ftp://a"]}')).toEqual([400, expect.stringContaining("seeds, entry 1")]);
  expect(await refusal(" ".repeat(5 << 20))).toEqual([413, expect.stringContaining("4 MB")]);
});

test("the OpenAPI description has every route", async () => {
  const { ask, admin } = await served();
  const { paths } = await (await ask("GET /api/openapi.json", admin)).json();
  for (const [method, path] of Object.keys(routes).map((operation) => operation.split(" "))) {
    expect(paths[path][method.toLowerCase()].summary).toBeTruthy();
  }
  expect(paths["/api/topics"].post.requestBody.content["application/json"].schema.properties.seeds.type).toBe("array");
});

test("removing a topic frees its space, and its name starts afresh", async () => {
  const { api, platform } = await served();
  await addRecords(api, "old", [{ id: "1", text: "words" }]);

  await api.call("DELETE /api/topics/{topic}", { params: { topic: "old" } });
  await settle(platform);

  expect(await collect(platform.blobs.list("topics/"))).toEqual([]);
  expect(await api.call("POST /api/topics", { body: { name: "old" } })).toMatchObject({ pages: 0 });
});
