import { pathOf, pollJob, withRetries } from "../../shared/api/client.ts";
import type { Call, ErrorReply, FieldFault, JobStatus, JobTicket, Operation, ReplyOf } from "../../shared/api/types.ts";
import { rememberedStore } from "../app/store.ts";
import { parseReply } from "./wording.ts";

export const token = rememberedStore("token");

export type CallOf<Name extends Operation> = Call<Name> & {
  signal?: AbortSignal;
  /** A token to try, in place of the one that is signed in. */
  bearer?: string;
};

export class ApiError extends Error {
  /** 0 when the server was not reached. */
  readonly status: number;
  readonly faults: FieldFault[];

  constructor(message: string, status: number, faults: FieldFault[] = []) {
    super(message);
    this.status = status;
    this.faults = faults;
  }
}

/** For a mistake that a form finds itself. It is shown beside the field, as the server's are. */
export const fieldError = (field: string, cause: string): ApiError => new ApiError(cause, 400, [{ field, cause }]);

export const faultsOf = (error?: Error): FieldFault[] => (error instanceof ApiError ? error.faults : []);

/** Asking again cannot change a refusal of the request itself. */
export const isFinal = (error?: Error): boolean => error instanceof ApiError && [400, 403, 404].includes(error.status);

const SIGNED_OUT = "You are not signed in, or your token was revoked. Reload the page to sign in.";

/** A form was not saved, because what it edits has been changed or removed since it was opened. */
export class StaleForm extends Error {}

/** For an operation that answers with something other than JSON. */
export async function request<Name extends Operation>(operation: Name, call?: CallOf<Name>): Promise<Response> {
  const bearer = call?.bearer ?? token.get();
  const init = {
    method: operation.split(" ")[0]!,
    headers: {
      "content-type": "application/json",
      ...(bearer && { authorization: `Bearer ${bearer.replace(/[^!-~]/g, "?")}` }),
    },
    body: call?.body === undefined ? undefined : JSON.stringify(call.body),
    signal: call?.signal,
  };
  const response = await withRetries(init.method, () => fetch(pathOf(operation, call ?? {}), init)).catch(() => {
    throw new ApiError("Vortal did not answer. Check your connection, and that the server is running.", 0);
  });
  if (response.ok) return response;
  if (response.status === 401) throw new ApiError(SIGNED_OUT, 401);
  const { error, faults }: Partial<ErrorReply> = await response
    .text()
    .then(parseReply)
    .catch(() => ({}));
  const { revision = "new" }: { revision?: string } = Object(call?.query);
  if (response.status === 409 && revision !== "new") throw new StaleForm(error);
  throw new ApiError(
    error ?? `The server answered HTTP ${response.status}. Try again shortly.`,
    response.status,
    faults,
  );
}

export async function api<Name extends Operation>(operation: Name, call?: CallOf<Name>): Promise<ReplyOf<Name>> {
  return parseReply(await (await request(operation, call)).text());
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
    if (status.nextPage === undefined && status.error)
      throw status.refused ? new ApiError(status.error, 400) : new Error(status.error);
  }
  return results;
}
