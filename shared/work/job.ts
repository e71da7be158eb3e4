import { LRUCache } from "lru-cache";
import { deleteFolder, requireBlob } from "../ports/blobs.ts";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { decode, encode, newId } from "../ports/records.ts";
import { DAY, SECOND } from "../text/duration.ts";
import { Refusal, reasonOf } from "../text/refusal.ts";
import { removeTask, wake } from "./due.ts";
import { listTasks, readTask, type Task, type TaskKind, type Turn } from "./task.ts";

export interface JobStep<Result, Cursor> {
  /** One page of results. Keep it under 4 MB of JSON, which is what a Lambda can reply. */
  results: Result[];
  /** Where the next step starts. Left out when the job is done. */
  next?: Cursor;
  progress?: { done: number; total?: number };
}

/** A request that fetches, or that grows with the data. It runs in steps, each short and safe to redo. */
export interface Job<Input, Result, Cursor = never> {
  name: string;
  /** A `Refusal` fails the job at once with its message. Any other error is retried a few times. */
  step(input: Input, platform: Platform, cursor: Cursor | undefined, id: string): Promise<JobStep<Result, Cursor>>;
}

/** `result` exists only as a type: it lets a client know what the job will give. */
export interface JobTicket<Result = unknown> {
  /** Follow it at /api/jobs/{id}. */
  job: string;
  result?: Result;
}

export interface JobStatus<Result = unknown> {
  status: "running" | "done" | "failed";
  progress?: { done: number; total?: number };
  error?: string;
  /** The failure was the input's fault. */
  refused?: boolean;
  results: Result[];
  /** The page to ask for next. Absent once the job has ended and its last page is given. */
  nextPage?: number;
}

interface JobState extends Omit<JobStatus, "results" | "nextPage"> {
  pages: number;
  cursor?: unknown;
  errors?: number;
  expiresAt?: number;
}

type FindJob = (name: string) => Promise<Job<never, unknown, unknown> | undefined>;

const JOB: TaskKind = { kind: "job", queue: "job" };
const KEPT_MS = DAY;
const MAX_ERRORS = 4;
const STARTING: JobState = { status: "running", pages: 0 };

/** Begins the id of a job that a read-only token may follow. All others are for admins. */
export const READABLE = "read-";

/** A job may keep working blobs here. They are deleted with it. */
export const jobFolder = (id: string): string => `jobs/${id}/`;

interface Order {
  name: string;
  input: unknown;
}

/** A job mostly starts at once in the process that took it, which then need not read megabytes back. */
const justOrdered = perPlatform(() => new LRUCache<string, Order>({ max: 4, ttl: SECOND, ttlAutopurge: true }));

async function readOrder(platform: Platform, id: string): Promise<Order> {
  const order = justOrdered(platform).get(id);
  justOrdered(platform).delete(id);
  return order ?? decode<Order>(await requireBlob(platform.blobs, `${jobFolder(id)}input`));
}

export async function startJob<Input, Result, Cursor>(
  platform: Platform,
  job: Job<Input, Result, Cursor>,
  input: Input,
  access: "admin" | "read" = "admin",
): Promise<JobTicket<Result>> {
  const id = access === "read" ? READABLE + newId() : newId();
  const order = { name: job.name, input };
  await platform.blobs.put(`${jobFolder(id)}input`, encode(order));
  justOrdered(platform).set(id, order);
  await wake(platform, JOB, id);
  return { job: id };
}

export async function readJob(platform: Platform, id: string, page: number): Promise<JobStatus> {
  const record = await readTask<JobState, never>(platform, JOB, id);
  if (!record) throw new Refusal(`There is no job ${id}. Jobs are kept for a day.`, "not-found");
  const { status, progress, error, refused, pages } = record.state ?? STARTING;
  const results = page < pages ? decode<unknown[]>(await requireBlob(platform.blobs, jobFolder(id) + page)) : [];
  const following = page < pages ? page + 1 : page;
  const nextPage = status === "running" || following < pages ? following : undefined;
  return { status, progress, error, refused, results, nextPage };
}

/** Ends a job and frees its results now, rather than in a day. */
export async function deleteJob(platform: Platform, id: string): Promise<void> {
  if (!(await readTask(platform, JOB, id))) return;
  await deleteFolder(platform.blobs, jobFolder(id));
  await removeTask(platform, JOB, id);
}

export async function deleteAllJobs(platform: Platform): Promise<void> {
  for (const id of (await listTasks(platform, JOB)).keys()) await deleteJob(platform, id);
}

async function runSteps(turn: Turn<JobState>, platform: Platform, find: FindJob): Promise<void> {
  const { name, input } = await readOrder(platform, turn.id);
  const job = await find(name);
  if (!job) throw new Refusal(`This version of Vortal has no job named ${name}. Upgrade every node.`);
  do {
    const { pages, cursor } = turn.state ?? STARTING;
    const { results, next, progress } = await job.step(input as never, platform, cursor, turn.id);
    if (results.length > 0) await platform.blobs.put(jobFolder(turn.id) + pages, encode(results));
    const status = next === undefined ? "done" : "running";
    const expiresAt = platform.now() + KEPT_MS;
    await turn.commit({ status, progress, cursor: next, pages: pages + Math.sign(results.length), expiresAt });
  } while (turn.state?.status === "running" && platform.now() < turn.deadline && !platform.process.stopping.aborted);
}

/** The task that runs every job, and deletes each with its results a day after it ends. */
export function jobTask(find: FindJob): Task<JobState> {
  return {
    ...JOB,
    async run(turn, platform) {
      if ((turn.state ?? STARTING).status === "running") {
        try {
          await runSteps(turn, platform, find);
        } catch (error) {
          const state = { ...(turn.state ?? STARTING), errors: (turn.state?.errors ?? 0) + 1 };
          const refused = error instanceof Refusal;
          if (!refused && state.errors < MAX_ERRORS) {
            await turn.commit(state);
            throw error;
          }
          const expiresAt = platform.now() + KEPT_MS;
          await turn.commit({ ...state, status: "failed", error: reasonOf(error), refused, expiresAt });
        }
        if (turn.state?.status === "running") return platform.now();
      }
      if (platform.now() < (turn.state?.expiresAt ?? 0)) {
        // The input may hold whole pages or a draft's password, and nothing needs it now.
        await platform.blobs.delete([`${jobFolder(turn.id)}input`]);
        return turn.state?.expiresAt;
      }
      await deleteFolder(platform.blobs, jobFolder(turn.id));
      await turn.commit(undefined);
      return undefined;
    },
  };
}
