import type { Call, JobStatus, JobTicket, Operation } from "./types.ts";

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
