import type * as z from "zod";
import type { FieldFault } from "../text/refusal.ts";
import type { JobStatus, JobTicket } from "../work/job.ts";
import type { ROUTE_GROUPS } from "./routes.ts";

type Joined<Groups> = Groups extends readonly [() => Promise<infer First>, ...infer Rest]
  ? First & Joined<Rest>
  : unknown;
type Routes = Joined<typeof ROUTE_GROUPS>;

/** Such as "GET /api/topics/{topic}". */
export type Operation = keyof Routes;

/** The JSON that an operation answers with. */
export type ReplyOf<Name extends Operation> = Exclude<Awaited<ReturnType<Routes[Name]["handle"]>>, Response>;

type InputOf<Name extends Operation, Part extends "query" | "body"> = z.input<NonNullable<Routes[Name][Part]>>;
export type BodyOf<Name extends Operation> = InputOf<Name, "body">;
export type QueryOf<Name extends Operation> = InputOf<Name, "query">;

/** What the job that an operation starts will give. */
export type ResultOf<Name extends Operation> = Promised<ReplyOf<Name>>;
type Promised<Reply> = Reply extends JobTicket<infer Result> ? Result : never;

/** What scripts/reply-schemas.ts describes. */
export type Replies = { [Name in Operation]: { reply: Sent<ReplyOf<Name>>; result: ResultOf<Name> } };
type Sent<Reply> = Reply extends JobTicket
  ? Omit<Reply, "result">
  : Reply extends object
    ? Reply
    : Record<never, never>;

type ParamOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamOf<Rest> : never;

export type Call<Name extends Operation> = ([ParamOf<Name>] extends [never]
  ? { params?: never }
  : { params: Record<ParamOf<Name>, string> }) &
  ([BodyOf<Name>] extends [never]
    ? { body?: never }
    : Record<never, never> extends BodyOf<Name>
      ? { body?: BodyOf<Name> }
      : { body: BodyOf<Name> }) & { query?: QueryOf<Name> };

/** The call may be left out where the operation needs neither parameters nor a body. */
export type CallArguments<Given> = Record<never, never> extends Given ? [call?: Given] : [call: Given];

export interface ErrorReply {
  /** The cause and the fix, in the words of files and commands. */
  error: string;
  faults?: FieldFault[];
}

export type { FieldFault, JobStatus, JobTicket };
