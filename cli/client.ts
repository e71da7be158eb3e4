import { setTimeout as sleep } from "node:timers/promises";
import type { Call, ErrorReply, JobStatus, JobTicket, Operation, ReplyOf } from "../shared/api/types.ts";
import { Refusal } from "../shared/text/refusal.ts";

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
  async request(operation: Operation, { params = {}, query = {}, body }: Call = {}): Promise<Response> {
    const [method, pattern] = operation.split(" ") as [string, string];
    this.hasWritten ||= method !== "GET";
    const path = pattern.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(params[name]!));
    const given = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    );
    const response = await this.#send(
      given.length > 0 ? `${path}?${new URLSearchParams(given as [string, string][])}` : path,
      {
        method,
        headers: { "content-type": "application/json" },
        body: body === undefined ? undefined : Buffer.from(JSON.stringify(body)),
      },
    );
    if (response.ok) return response;
    const reply = (await response.json().catch(() => ({}))) as Partial<ErrorReply>;
    const message =
      reply.error ?? `The server answered HTTP ${response.status}. Check that --server names a Vortal deployment.`;
    throw INPUT_FAULTS.has(response.status) ? new Refusal(message) : new Error(message);
  }

  async call<Name extends Operation>(operation: Name, call?: Call): Promise<ReplyOf<Name>> {
    return (await this.request(operation, call)).json() as Promise<ReplyOf<Name>>;
  }

  /** Waits between two looks at something: briefly at first, so that quick work is not kept waiting. */
  pause(waitedMs: number): Promise<void> {
    return sleep(Math.min(2 + waitedMs / 10, this.#longestPollMs));
  }

  /** A job's results, as they come. The job is deleted once they are all in. */
  async *results<Result>({ job }: JobTicket<Result>): AsyncGenerator<Result> {
    let since = Date.now();
    for (let page: number | undefined = 0; page !== undefined; ) {
      const reply = (await this.call("GET /api/jobs/{id}", {
        params: { id: job },
        query: { page },
      })) as JobStatus<Result>;
      yield* reply.results;
      if (reply.nextPage === undefined && reply.error)
        throw reply.refused ? new Refusal(reply.error) : new Error(reply.error);
      if (reply.nextPage === page) await this.pause(Date.now() - since);
      else since = Date.now();
      page = reply.nextPage;
    }
    await this.call("DELETE /api/jobs/{id}", { params: { id: job } });
  }
}
