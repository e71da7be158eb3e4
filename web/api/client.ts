import { pathOf, pollJob } from "../../shared/api/client.ts";
import type { Call, ErrorReply, JobStatus, JobTicket, Operation, ReplyOf } from "../../shared/api/types.ts";
import { rememberedStore } from "../app/store.ts";

export const token = rememberedStore("token");

export type CallOf<Name extends Operation> = Call<Name> & { signal?: AbortSignal };

export class ApiError extends Error {
  /** 0 when the server was not reached. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** A form was not saved, because what it edits has been changed or removed since it was opened. */
export class StaleForm extends Error {}

/** For an operation that answers with something other than JSON. */
export async function request<Name extends Operation>(operation: Name, call?: CallOf<Name>): Promise<Response> {
  const bearer = token.get();
  const response = await fetch(pathOf(operation, call ?? {}), {
    method: operation.split(" ")[0],
    headers: {
      "content-type": "application/json",
      ...(bearer && { authorization: `Bearer ${bearer.replace(/[^!-~]/g, "?")}` }),
    },
    body: call?.body === undefined ? undefined : JSON.stringify(call.body),
    signal: call?.signal,
  }).catch(() => {
    throw new ApiError("Vortal did not answer. Check your connection, and that the server is running.", 0);
  });
  if (response.ok) return response;
  const { error }: Partial<ErrorReply> = await response.json().catch(() => ({}));
  const { revision = "new" }: { revision?: string } = Object(call?.query);
  if (response.status === 409 && revision !== "new") throw new StaleForm(error);
  throw new ApiError(error ?? `The server answered HTTP ${response.status}. Try again shortly.`, response.status);
}

export async function api<Name extends Operation>(operation: Name, call?: CallOf<Name>): Promise<ReplyOf<Name>> {
  return (await request(operation, call)).json();
}

const LONGEST_POLL_MS = 1500;

const pause = (waitedMs: number): Promise<void> =>
  new Promise((resume) => setTimeout(resume, Math.min(50 + waitedMs / 5, LONGEST_POLL_MS)));

/** Waits for a job to end and gives all its results. `onProgress` sees them as they come. */
export async function finishJob<Result>(
  ticket: JobTicket<Result>,
  signal?: AbortSignal,
  onProgress?: (results: Result[], progress: JobStatus["progress"]) => void,
): Promise<Result[]> {
  let results: Result[] = [];
  for await (const status of pollJob(ticket, (call) => api("GET /api/jobs/{id}", { ...call, signal }), pause)) {
    results = [...results, ...status.results];
    onProgress?.(results, status.progress);
    if (status.nextPage === undefined && status.error) throw new Error(status.error);
  }
  return results;
}
