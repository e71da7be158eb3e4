import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { Route } from "./route.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;

function schemaOf(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return described;
}

const jsonContent = (schema: JsonSchema): object => ({ content: { "application/json": { schema } } });

function describeRoute(path: string, { summary, access, query, body, reply }: Route): object {
  const { properties = {}, required = [] } = query ? schemaOf(query, "input") : {};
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
    security: access === "public-topic" ? [{ token: [] }, {}] : undefined,
    parameters: [...inPath, ...inQuery],
    requestBody: body && { required: true, ...jsonContent(schemaOf(body, "input")) },
    responses: {
      200: { description: "Done", ...jsonContent(reply ? schemaOf(reply, "output") : {}) },
      default: {
        description: "The cause and the fix",
        ...jsonContent(schemaOf(z.object({ error: z.string() }), "output")),
      },
    },
  };
}

export function describeApi(routes: Record<string, Route>, baseUrl: string): object {
  const paths: Record<string, Record<string, object>> = {
    "/health": {
      get: { summary: "Whether the server is up", security: [], responses: { 200: { description: "It is" } } },
    },
  };
  for (const [operation, route] of Object.entries(routes)) {
    const [method, path] = operation.split(" ") as [string, string];
    paths[path] = { ...paths[path], [method.toLowerCase()]: describeRoute(path, route) };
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
