import type { Call, JobStatus, JobTicket, Operation, QueryOf, ReplyOf } from "./types.ts";

// What the command and the web app share. It runs in a browser, so it imports nothing but types.

/** With no leading slash, so that it holds under API Gateway's stage path. */
export function pathOf(operation: Operation, { params = {}, query = {} }: { params?: object; query?: object }): string {
  const pattern = operation.slice(operation.indexOf("/") + 1);
  const path = pattern.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(Reflect.get(params, name)));
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Marks what the user wrote, such as a file's content. It goes as it is, and the server names any fault in it. */
export const unchecked = (given: unknown): never => given as never;

/** Polls a job until it ends, and gives each answer. `pause` is told how long there have been no results. */
export async function* pollJob<Result>(
  { job }: JobTicket<Result>,
  ask: (call: Call<"GET /api/jobs/{id}">) => Promise<JobStatus>,
  pause: (waitedMs: number) => Promise<void>,
): AsyncGenerator<JobStatus<Result>> {
  let since = Date.now();
  for (let page: number | undefined = 0; page !== undefined; ) {
    const status = await ask({ params: { id: job }, query: { page } });
    yield status as JobStatus<Result>;
    if (status.nextPage === page) await pause(Date.now() - since);
    else since = Date.now();
    page = status.nextPage;
  }
}

const RETRIES = 6;

/** A throttled request was not carried out. Lambda's throttling comes as the gateway's own 500, so a read is repeated then too. */
async function isWorthRepeating(method: string, response: Response): Promise<boolean> {
  if (response.status === 429) return true;
  if (method !== "GET" || response.status < 500) return false;
  const reply: unknown = await response
    .clone()
    .json()
    .catch(() => undefined);
  return !("error" in Object(reply));
}

/** Sends a request, and again for some 13 seconds while the deployment is too busy for it. */
export async function withRetries(method: string, send: () => Promise<Response>): Promise<Response> {
  for (let tried = 0; ; tried++) {
    const response = await send();
    if (tried === RETRIES || !(await isWorthRepeating(method, response))) return response;
    await response.body?.cancel();
    await new Promise((resume) => setTimeout(resume, 200 * 2 ** tried));
  }
}

type Export = "GET /api/topics/{topic}/export";

/** Each part of a topic's file in turn. */
export async function* exportParts(
  topic: string,
  format: QueryOf<Export>["format"],
  ask: (call: Call<Export>) => Promise<ReplyOf<Export>>,
): AsyncGenerator<ReplyOf<Export>> {
  let cursor: string | undefined;
  do {
    const part = await ask({ params: { topic }, query: { format, cursor } });
    yield part;
    cursor = part.next;
  } while (cursor);
}
