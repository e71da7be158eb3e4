import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { decode, scanItems, sortable } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { DAY } from "../text/duration.ts";
import { choiceSchema } from "../text/schema.ts";
import { listTasks } from "../work/task.ts";
import { RECEIPTS, type Receipt } from "./bounce.ts";
import { deliveryTask } from "./delivery.ts";
import { readSettings } from "./settings.ts";
import { ALERTS, type KeptAlert } from "./store.ts";
import { listWaiting } from "./waiting.ts";

export const alertQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(500).default(50),
  before: z.string().min(1).max(64).optional().describe("The `next` of the page before"),
  kind: choiceSchema("watch", "price", "search").optional(),
  name: z.string().trim().toLowerCase().optional(),
  status: choiceSchema("waiting", "sent", "failed").optional().describe("`failed` includes what is being retried"),
});

/** A recipient whom alerts are not reaching. */
export interface Problem {
  to: string;
  reason: string;
  waiting: number;
  retryAt: number;
}

export interface AlertPage {
  /** Newest first. A delivery that is `waiting` with an `error` is being retried. */
  alerts: KeptAlert[];
  next?: string;
  problems: Problem[];
}

/** Bounds one request, however rare the alerts that a filter wants. */
const PAGE_BYTES = 3 * 1024 * 1024;
const RECEIPT_KEPT_MS = 7 * DAY;

export async function listProblems(platform: Platform): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const [to, { state }] of await listTasks(platform, deliveryTask)) {
    if (!state?.trouble) continue;
    const { reason, retryAt } = state.trouble;
    const waiting = (await listWaiting(platform, to)).length;
    if (waiting > 0) problems.push({ to, reason, waiting, retryAt });
  }
  return problems;
}

/** `watchedSince` leaves out the alerts of an earlier watch that had the same name. */
export async function listAlerts(
  platform: Platform,
  query: z.output<typeof alertQuerySchema>,
  watchedSince = 0,
): Promise<AlertPage> {
  const { limit, before, kind, name, status } = query;
  const problems = await listProblems(platform);
  const alerts: KeptAlert[] = [];
  let bytes = 0;
  const from = kind && watchedSince > 0 ? sortable(watchedSince) : undefined;
  for await (const { sk, value } of scanItems(platform.table, ALERTS, { from, before, descending: true })) {
    const alert = decode<KeptAlert>(value);
    for (const delivery of alert.deliveries) {
      if (delivery.status === "waiting") delivery.error = problems.find(({ to }) => to === delivery.to)?.reason;
    }
    const fromSource = (!kind || alert.source.kind === kind) && (!name || alert.source.name === name);
    const inState =
      !status || alert.deliveries.some((sent) => (status === "failed" ? sent.error : sent.status === status));
    const isOutdated = alert.source.kind === (kind ?? "watch") && alert.at < watchedSince;
    if (fromSource && inState && !isOutdated) alerts.push(alert);
    bytes += value.length;
    if (alerts.length === limit || bytes > PAGE_BYTES) return { alerts, next: sk, problems };
  }
  return { alerts, problems };
}

/** An alert that someone still waits for is kept, however old. */
export async function sweepAlerts(platform: Platform): Promise<void> {
  const { table } = platform;
  const before = sortable(platform.now() - (await readSettings(platform)).keepDays * DAY);
  const expired: Key[] = [];
  for await (const { pk, sk, value } of scanItems(table, ALERTS, { before })) {
    if (decode<KeptAlert>(value).deliveries.every(({ status }) => status !== "waiting")) expired.push({ pk, sk });
  }
  for await (const { pk, sk, value } of scanItems(table, RECEIPTS)) {
    if (decode<Receipt>(value).at < platform.now() - RECEIPT_KEPT_MS) expired.push({ pk, sk });
  }
  await table.delete(expired);
}
