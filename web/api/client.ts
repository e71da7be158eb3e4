import type { BodyOf, Call, ErrorReply, JobStatus, JobTicket, Operation, ReplyOf } from "../../shared/api/types.ts";
import { rememberedStore } from "../app/store.ts";

export const token = rememberedStore("token");

export interface CallOf<Name extends Operation> extends Call {
  body?: BodyOf<Name>;
  signal?: AbortSignal;
}

export class ApiError extends Error {
  /** 0 when the server was not reached. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** Relative, so that it holds under API Gateway's stage path. */
export function urlOf(operation: Operation, { params = {}, query = {} }: Call): string {
  const pattern = operation.slice(operation.indexOf("/") + 1);
  const path = pattern.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(params[name]!));
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** For an operation that answers with something other than JSON. */
export async function request<Name extends Operation>(operation: Name, call: CallOf<Name> = {}): Promise<Response> {
  const bearer = token.get();
  const response = await fetch(urlOf(operation, call), {
    method: operation.split(" ")[0],
    headers: {
      "content-type": "application/json",
      ...(bearer && { authorization: `Bearer ${bearer.replace(/[^!-~]/g, "?")}` }),
    },
    body: call.body === undefined ? undefined : JSON.stringify(call.body),
    signal: call.signal,
  }).catch(() => {
    throw new ApiError("Vortal did not answer. Check your connection, and that the server is running.", 0);
  });
  if (response.ok) return response;
  const { error }: Partial<ErrorReply> = await response.json().catch(() => ({}));
  throw new ApiError(error ?? `The server answered HTTP ${response.status}. Try again shortly.`, response.status);
}

export async function api<Name extends Operation>(operation: Name, call?: CallOf<Name>): Promise<ReplyOf<Name>> {
  return (await request(operation, call)).json();
}

const LONGEST_POLL_MS = 1500;

/** Waits for a job to end and gives all its results. `onProgress` sees them as they come. */
export async function finishJob<Result>(
  { job }: JobTicket<Result>,
  signal?: AbortSignal,
  onProgress?: (results: Result[], progress: JobStatus["progress"]) => void,
): Promise<Result[]> {
  const started = Date.now();
  let results: Result[] = [];
  for (let page = 0; ; ) {
    const call = { params: { id: job }, query: { page }, signal };
    const reply = (await api("GET /api/jobs/{id}", call)) as JobStatus<Result>;
    results = [...results, ...reply.results];
    onProgress?.(results, reply.progress);
    if (reply.nextPage === undefined) {
      if (reply.error) throw new Error(reply.error);
      return results;
    }
    const pauseMs = reply.nextPage === page ? Math.min(50 + (Date.now() - started) / 5, LONGEST_POLL_MS) : 0;
    await new Promise((resume) => setTimeout(resume, pauseMs));
    page = reply.nextPage;
  }
}
