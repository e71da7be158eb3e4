import type { Platform } from "../ports/platform.ts";
import { newId, updateRecord } from "../ports/records.ts";
import { MINUTE } from "../text/duration.ts";
import { dueAt, relist, SEND_AHEAD_MS } from "./due.ts";
import { type Due, type Task, type TaskRecord, type Turn, taskKey } from "./task.ts";

/** Longer than any turn. Each commit renews it. */
export const LEASE_MS = 5 * MINUTE;

/** The sweep deletes uncommitted blobs after an hour, so a turn whose machine slept for half of that starts again. */
const LONGEST_OVERRUN_MS = 25 * MINUTE;

export class LeaseLost extends Error {}

/** The tokens of this process's turns. A turn that ended while the store was down left a lease that is not here. */
const underWay = new Set<string>();

export function isHeld({ now, process }: Platform, { lease }: TaskRecord): boolean {
  if (!lease || lease.until <= now()) return false;
  return lease.holder === process.id ? underWay.has(lease.token) : !process.hasEnded(lease.holder);
}

/** The right to commit a task's state. Every write checks the token, so a turn that was taken over commits nothing. */
export class Lease<State, Effect> implements Turn<State, Effect> {
  readonly id: string;
  readonly deadline: number;
  readonly #platform: Platform;
  readonly #task: Task<State, Effect>;
  readonly #token = newId();
  #record: TaskRecord<State, Effect> = {};
  #undelivered: Effect[] = [];
  #kept: State | undefined;

  constructor(platform: Platform, task: Task<State, Effect>, id: string) {
    this.id = id;
    this.deadline = platform.now() + platform.config.turnMs;
    this.#platform = platform;
    this.#task = task;
    underWay.add(this.#token);
  }

  /** Must follow every use, however it went. */
  end(): void {
    underWay.delete(this.#token);
  }

  get state(): State | undefined {
    return this.#record.state;
  }

  get failures(): number {
    return this.#record.failing?.count ?? 0;
  }

  /** Takes the lease to serve a listed entry: one that is due, or one whose turn died. */
  async take(entry: Due): Promise<"taken" | "busy" | "stale"> {
    const platform = this.#platform;
    let replaced: Due | undefined;
    const record = await this.#update((current) => {
      if (!current || isHeld(platform, current)) return current;
      const { due, lease } = current;
      if (due?.ticket !== entry.ticket && lease?.due.ticket !== entry.ticket) return current;
      replaced = lease?.due;
      const taken = { holder: platform.process.id, token: this.#token, until: platform.now() + LEASE_MS, due: entry };
      return { ...current, lease: taken, due: due?.ticket === entry.ticket ? undefined : due };
    });
    if (record?.lease?.token === this.#token) {
      this.#record = record;
      this.#undelivered = record.outbox ?? [];
      if (replaced && replaced.ticket !== entry.ticket)
        await relist(platform, this.#task, this.id, undefined, [replaced]);
      return "taken";
    }
    if (record?.lease && isHeld(platform, record)) return "busy";
    // A crash may have come between writing the record and listing its entry.
    await relist(platform, this.#task, this.id, record?.lease?.due ?? record?.due, [entry]);
    return "stale";
  }

  async commit(state: State | undefined, effects: Effect[] = []): Promise<void> {
    const outbox = [...this.#undelivered, ...effects];
    const until = this.#platform.now() + LEASE_MS;
    await this.#write((record) => {
      const overran = this.#platform.now() - record.lease!.until > LONGEST_OVERRUN_MS;
      if (overran) throw new Error("the turn stood still for over half an hour, and will be redone");
      return { ...record, state, outbox, lease: { ...record.lease!, until } };
    });
    this.#kept = undefined;
    this.#undelivered = outbox;
    await this.drain();
  }

  keep(state: State): void {
    this.#kept = state;
  }

  /** Delivers the outbox. The next write records that, which saves a write of its own. */
  async drain(): Promise<void> {
    if (this.#undelivered.length === 0) return;
    await this.#task.deliver?.(this.#undelivered, this.#platform, this.id);
    this.#undelivered = [];
  }

  /** Ends the turn, and lists the task for `nextAt` or for an earlier wake-up that came meanwhile. */
  async release(nextAt: number | undefined, failure?: string): Promise<void> {
    const served = this.#record.lease?.due;
    const failing = failure === undefined ? undefined : { count: this.failures + 1, reason: failure };
    let woken: Due | undefined;
    // An entry that was served ahead of its time stays listed if that time still stands.
    const standing = served?.at === nextAt && nextAt! > this.#platform.now() + SEND_AHEAD_MS ? served : undefined;
    await this.#write(({ state: committed, outbox, due: asked }) => {
      const state = failing ? committed : (this.#kept ?? committed);
      woken = asked;
      const due = nextAt === undefined || (asked && asked.at <= nextAt) ? asked : (standing ?? dueAt(nextAt));
      // After a failure it is unknown whether the last commit landed, so the stored outbox stands.
      return state === undefined && !due ? undefined : { state, due, failing, outbox: failing && outbox };
    });
    const stands = standing !== undefined && this.#record.due === standing;
    if (stands) await relist(this.#platform, this.#task, this.id, undefined, [woken]);
    else await relist(this.#platform, this.#task, this.id, this.#record.due, [served, woken]);
  }

  async #write(change: (record: TaskRecord<State, Effect>) => TaskRecord<State, Effect> | undefined): Promise<void> {
    const written = await this.#update((current) => {
      if (current?.lease?.token !== this.#token) throw new LeaseLost(`${this.#task.kind} ${this.id} was taken over`);
      return change(current);
    });
    this.#record = written ?? {};
  }

  #update(
    change: (record: TaskRecord<State, Effect> | undefined) => TaskRecord<State, Effect> | undefined,
  ): Promise<TaskRecord<State, Effect> | undefined> {
    return updateRecord(this.#platform.table, taskKey(this.#task, this.id), change);
  }
}
