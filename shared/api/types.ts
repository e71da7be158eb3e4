import type * as z from "zod";
import type { JobStatus, JobTicket } from "../work/job.ts";
import type { Route } from "./route.ts";
import type { ROUTE_GROUPS } from "./routes.ts";

type Joined<Groups> = Groups extends readonly [() => Promise<infer First>, ...infer Rest]
  ? First & Joined<Rest>
  : unknown;
type Routes = Joined<typeof ROUTE_GROUPS>;

/** Such as "GET /api/topics/{topic}". */
export type Operation = keyof Routes;

/** The JSON that an operation answers with. */
export type ReplyOf<Name extends Operation> = Exclude<Awaited<ReturnType<Routes[Name]["handle"]>>, Response>;

export type BodyOf<Name extends Operation> = Routes[Name] extends Route<z.ZodType, infer Body> ? z.input<Body> : never;

/** What the job that an operation starts will give. */
export type ResultOf<Name extends Operation> = ReplyOf<Name> extends JobTicket<infer Result> ? Result : never;

export interface Call {
  params?: Record<string, string>;
  query?: Record<string, string | number | boolean | undefined>;
  /** Checked by the server, so a file's content can be passed as it was read. */
  body?: unknown;
}

export interface ErrorReply {
  error: string;
}

export type { JobStatus, JobTicket };
