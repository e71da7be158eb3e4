import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../text/refusal.ts";
import { pathOf, pollJob } from "./client.ts";
import type { Call, CallArguments, ErrorReply, JobTicket, Operation, ReplyOf } from "./types.ts";

export type Send = (path: string, init: RequestInit) => Promise<Response> | Response;

const INPUT_FAULTS = new Set([400, 404, 409, 413]);

/** The API as the commands use it, whether it runs in this process or on a server. */
export class Client {
  /** Whether it has asked for anything to change. */
  hasWritten = false;
  readonly #send: Send;
  readonly #longestPollMs: number;

  constructor(send: Send, longestPollMs: number) {
    this.#send = send;
    this.#longestPollMs = longestPollMs;
  }

  /** For an operation that answers with something other than JSON. */
  async request<Name extends Operation>(operation: Name, ...[call]: CallArguments<Call<Name>>): Promise<Response> {
    const [method] = operation.split(" ");
    this.hasWritten ||= method !== "GET";
    const response = await this.#send(`/${pathOf(operation, call ?? {})}`, {
      method,
      headers: { "content-type": "application/json" },
      body: call?.body === undefined ? undefined : Buffer.from(JSON.stringify(call.body)),
    });
    if (response.ok) return response;
    const reply = (await response.json().catch(() => ({}))) as Partial<ErrorReply>;
    if (response.status === 401 && reply.faults?.[0])
      throw new Error(`${reply.faults[0].cause} Give one with --token or VORTAL_TOKEN.`);
    const message =
      reply.error ?? `The server answered HTTP ${response.status}. Check that --server names a Vortal deployment.`;
    throw INPUT_FAULTS.has(response.status) ? new Refusal(message) : new Error(message);
  }

  async call<Name extends Operation>(operation: Name, ...call: CallArguments<Call<Name>>): Promise<ReplyOf<Name>> {
    return (await this.request(operation, ...call)).json() as Promise<ReplyOf<Name>>;
  }

  /** Waits between two looks at something: briefly at first, so that quick work is not kept waiting. */
  pause(waitedMs: number): Promise<void> {
    return sleep(Math.min(2 + waitedMs / 10, this.#longestPollMs));
  }

  /** A job's results, as they come. The job is deleted once they are all in. */
  async *results<Result>(ticket: JobTicket<Result>): AsyncGenerator<Result> {
    const answers = pollJob(
      ticket,
      (call) => this.call("GET /api/jobs/{id}", call),
      (waitedMs) => this.pause(waitedMs),
    );
    for await (const { results, nextPage, error, refused } of answers) {
      yield* results;
      if (nextPage === undefined && error) throw refused ? new Refusal(error) : new Error(error);
    }
    await this.call("DELETE /api/jobs/{id}", { params: { id: ticket.job } });
  }
}
