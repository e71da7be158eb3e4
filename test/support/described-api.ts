import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { pathOf, pollJob } from "../../shared/api/client.ts";
import { serveApi, startVortal } from "./vortal.ts";

/** With no field allowed but those described. Users get open schemas, since a later release may add fields. */
const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, part) =>
    part?.type === "object" && part.required ? { additionalProperties: false, ...part } : part,
  );

/** A client over a real socket that checks each reply, and each result of a job, against the API's own description. */
export async function describedApi() {
  const { api, platform } = startVortal();
  const send = serveApi(platform, { adminToken: "admin" });
  const { paths } = await (await send("/api/openapi.json", { headers: { authorization: "Bearer admin" } })).json();
  const described = new Map<string, unknown>(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { responses }]) => [`${method.toUpperCase()} ${path}`, responses[200]]),
    ),
  );
  const replies = new Map([...described.keys()].map((operation) => [operation, [] as string[]]));
  const ajv = new Ajv2020({ strictTuples: false });
  const validators = new Map();

  function check(operation: string, schema: object, value: unknown) {
    if (!validators.has(schema)) validators.set(schema, ajv.compile(closed(schema)));
    const validate = validators.get(schema);
    validate(value);
    expect(validate.errors, `${operation} gave ${JSON.stringify(value)}`).toBeNull();
  }

  async function ask(operation: string, { token = "admin", body, ...call } = {}) {
    const init = { method: operation.split(" ")[0], headers: { authorization: `Bearer ${token}` } };
    const signal = AbortSignal.timeout(20_000);
    const response = await send(`/${pathOf(operation, call)}`, { ...init, body: JSON.stringify(body), signal });
    const text = await response.text();
    expect(response.status, `${operation}: ${text}`).toBe(200);
    replies.get(operation).push(text);

    const { content, "x-job-result": resultSchema } = described.get(operation);
    const type = response.headers.get("content-type").split(";")[0];
    expect(Object.keys(content), operation).toContain(type);
    const reply = type === "application/json" ? JSON.parse(text) : text;
    check(operation, content[type].schema, reply);
    if (!reply.job) return reply;

    const results = [];
    for await (const status of pollJob(reply, (call) => ask("GET /api/jobs/{id}", call), api.pause.bind(api))) {
      expect(status.error, operation).toBeUndefined();
      results.push(...status.results);
    }
    for (const result of results) check(operation, resultSchema, result);
    return { ...reply, results };
  }
  return { ask, api, described, replies };
}
