import { readFile } from "node:fs/promises";
import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { Route } from "./route.ts";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** The build writes it beside the code. */
export const REPLY_SCHEMAS_FILE = "reply-schemas.json";
const BUILT = new URL(import.meta.url.endsWith(".ts") ? "../../dist/" : ".", import.meta.url);

interface ReplySchemas {
  reply?: JsonSchema;
  /** One of the results of the job that the route starts. */
  result?: JsonSchema;
}

function schemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return described;
}

const jsonContent = (schema: JsonSchema): object => ({ content: { "application/json": { schema } } });

const textField = (name: string): JsonSchema => schemaOf(z.object({ [name]: z.string() }));

const errorSchema = z.object({
  error: z.string(),
  faults: z
    .array(z.object({ field: z.string().describe('Such as "crawl.maxPages" or "seeds.2"'), cause: z.string() }))
    .optional(),
});

function describeReply({ mediaTypes = [] }: Route, { reply, result }: ReplySchemas): object {
  const files = mediaTypes.map((type) => [type, { schema: { type: "string", contentMediaType: type } }]);
  return {
    description: result ? "A job has started. `x-job-result` describes each of its `results`." : "Done",
    content: { ...(reply && { "application/json": { schema: reply } }), ...Object.fromEntries(files) },
    "x-job-result": result,
  };
}

function describeRoute(path: string, route: Route, schemas: ReplySchemas = { reply: { type: "object" } }): object {
  const { summary, access, query, body } = route;
  const { properties = {}, required = [] } = query ? schemaOf(query) : {};
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  return {
    summary,
    security: access?.startsWith("public") || access === "own-key" ? [{ token: [] }, {}] : undefined,
    parameters: [...inPath, ...inQuery],
    requestBody: body && { required: true, ...jsonContent(schemaOf(body)) },
    responses: {
      200: describeReply(route, schemas),
      default: { description: "The cause and the fix", ...jsonContent(schemaOf(errorSchema)) },
    },
  };
}

export async function describeApi(routes: Record<string, Route>, baseUrl: string): Promise<object> {
  const replies: Record<string, ReplySchemas> = JSON.parse(await readFile(new URL(REPLY_SCHEMAS_FILE, BUILT), "utf8"));
  const paths: Record<string, Record<string, object>> = {
    "/health": {
      get: {
        summary: "Whether the server is up",
        security: [],
        responses: { 200: { description: "It is", ...jsonContent(textField("status")) } },
      },
    },
  };
  for (const [operation, route] of Object.entries(routes)) {
    const [method, path] = operation.split(" ") as [string, string];
    paths[path] = { ...paths[path], [method.toLowerCase()]: describeRoute(path, route, replies[operation]) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Vortal", version: manifest.version },
    servers: [{ url: baseUrl.replace(/\/$/, "") }],
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    paths,
  };
}
