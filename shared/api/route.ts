import * as z from "zod";
import type { Role } from "../access/tokens.ts";
import type { Platform } from "../ports/platform.ts";

export interface RouteRequest<Query, Body> {
  platform: Platform;
  /** The `{name}` parts of the path, decoded. */
  param(name: string): string;
  header(name: string): string | undefined;
  query: Query;
  body: Body;
  /** Undefined for a visitor to a public topic. */
  role: Role | undefined;
  /** Where the caller reaches this deployment, with a final slash. */
  baseUrl: string;
}

/** One operation of the API. The router, the OpenAPI description and the clients' types all come from it. */
export interface Route<Query extends z.ZodType = z.ZodType, Body extends z.ZodType = z.ZodType, Reply = unknown> {
  summary: string;
  /**
   * By default a GET takes any token and the rest an admin's. `public-topic` takes none if `{topic}` is public, and
   * `public-topics` none if any topic is: the route must then keep to those.
   * `own-key` takes none, and the route must check a key of its own when there is no `role`.
   */
  access?: "read" | "admin" | "public-topic" | "public-topics" | "own-key";
  query?: Query;
  body?: Body;
  /** What `handle` sends when it returns a `Response`. */
  mediaTypes?: string[];
  /**
   * Returns what to send as JSON, or a whole `Response`. Throws a `Refusal` for bad input.
   * The build turns the type that it returns, with its comments, into the reply's schema.
   */
  handle(request: RouteRequest<z.output<Query>, z.output<Body>>): Promise<Reply>;
}

/** The query of every route that saves what a form edits. */
export const revisionQuery = z.object({
  revision: z
    .string()
    .optional()
    .describe('Save only if it still has this revision, or with "new" if the name is free'),
});

/** Routes are listed under keys such as "GET /api/topics/{topic}". */
export function route<Reply, Query extends z.ZodType = z.ZodNever, Body extends z.ZodType = z.ZodNever>(
  definition: Route<Query, Body, Reply> &
    ([Extract<Reply, Response>] extends [never] ? unknown : { mediaTypes: string[] }),
): Route<Query, Body, Reply> {
  return definition;
}
