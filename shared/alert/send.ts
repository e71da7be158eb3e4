import type { Platform } from "../ports/platform.ts";
import type { Turn } from "../work/task.ts";
import type { Alert } from "./alert.ts";
import type { Limits } from "./channels/channel.ts";
import { partsOf } from "./channels/parts.ts";
import type { Sender, Unsent } from "./sender.ts";
import { readAlerts, waitsFor } from "./store.ts";
import { dropWaiting, endWaiting, listWaiting, putWaiting, type Trouble, type Waiting } from "./waiting.ts";

export interface DeliveryState {
  trouble?: Trouble;
  /** By ref, how many parts have gone of an alert that takes several messages. */
  partsSent?: Record<string, number>;
}

/** Committed in one write straight after a send, which keeps the moment in which a death repeats it short. */
export interface Sent {
  refs: string[];
  at: number;
  receipt?: string;
}

type DeliveryTurn = Turn<DeliveryState, Sent>;

/** An alert, or one part of a long one. */
interface Part {
  entry: Waiting;
  alert: Alert;
  /** From 1. */
  number: number;
  isLast: boolean;
}

function* batchesOf(waiting: Waiting[], { batchSize }: Limits): Generator<Waiting[]> {
  for (const group of [waiting.filter(({ rejected }) => !rejected), waiting.filter(({ rejected }) => rejected)]) {
    for (let start = 0; start < group.length; start += batchSize) yield group.slice(start, start + batchSize);
  }
}

async function unsentParts(platform: Platform, turn: DeliveryTurn, batch: Waiting[], limits: Limits): Promise<Part[]> {
  const refs = batch.map(({ ref }) => ref);
  const alerts = (await readAlerts(platform, refs)).map((alert) => alert && waitsFor(alert, turn.id) && alert);
  const settled = refs.filter((_, at) => !alerts[at]);
  if (settled.length > 0) await dropWaiting(platform, turn.id, settled);
  return batch.flatMap((entry, at) => {
    const whole = alerts[at];
    if (!whole) return [];
    const parts = limits.fits ? partsOf(whole, limits.fits) : [whole];
    // The webhook may have been replaced by one of another format, which takes fewer parts.
    const sent = Math.min(turn.state?.partsSent?.[entry.ref] ?? 0, parts.length - 1);
    return parts
      .map((alert, index) => ({ entry, alert, number: index + 1, isLast: index === parts.length - 1 }))
      .slice(sent);
  });
}

function messagesOf(parts: Part[], { fits }: Limits): Part[][] {
  const messages: Part[][] = [];
  for (const part of parts) {
    const last = messages.at(-1);
    if (last && (!fits || fits([...last, part].map(({ alert }) => alert)))) last.push(part);
    else messages.push([part]);
  }
  return messages;
}

function recordSent(turn: DeliveryTurn, message: Part[], at: number, receipt: string | undefined): Promise<void> {
  const partsSent = { ...turn.state?.partsSent };
  for (const { entry, number, isLast } of message) {
    if (isLast) delete partsSent[entry.ref];
    else partsSent[entry.ref] = number;
  }
  const refs = message.filter(({ isLast }) => isLast).map(({ entry }) => entry.ref);
  return turn.commit({ partsSent }, [{ refs, at, receipt }]);
}

const isHopeless = ({ refusedAt }: Waiting, { patienceMs = Infinity }: Unsent, now: number): boolean =>
  now - (refusedAt ?? now) >= patienceMs;

/** Gives up what has been refused for long enough. Returns whether any of these alerts still waits. */
async function recordRefusal(platform: Platform, to: string, entries: Waiting[], unsent: Unsent): Promise<boolean> {
  const at = platform.now();
  const hopeless = entries.filter((entry) => isHopeless(entry, unsent, at)).map(({ ref }) => ref);
  const kept = entries.filter((entry) => !isHopeless(entry, unsent, at));
  const rejected = unsent.kind === "rejected";
  await putWaiting(
    platform,
    to,
    kept.map((entry) => ({ refusedAt: at, ...entry, rejected })),
  );
  await endWaiting(platform, hopeless, { to, status: "failed", at, error: unsent.reason });
  if (hopeless.length > 0) platform.log("warn", `Gave up ${hopeless.length} alerts for ${to}: ${unsent.reason}`);
  return kept.length > 0;
}

/** Sends until nothing waits, the turn is over or the recipient is down. Returns why anything has to be retried. */
export async function sendWaiting(
  platform: Platform,
  turn: DeliveryTurn,
  waiting: Waiting[],
  sender: Sender,
): Promise<string | undefined> {
  let failure: string | undefined;
  for (const batch of batchesOf(waiting, sender)) {
    const messages = messagesOf(await unsentParts(platform, turn, batch, sender), sender);
    const refused = new Set<Waiting>();
    while (messages.length > 0) {
      const message = messages.shift()!.filter(({ entry }) => !refused.has(entry));
      if (message.length === 0) continue;
      const entries = [...new Set(message.map(({ entry }) => entry))];
      const outcome = await sender.send(message.map(({ alert }) => alert));
      if (outcome.kind === "sent") await recordSent(turn, message, platform.now(), outcome.receipt);
      else if (outcome.kind === "down") {
        if (outcome.patienceMs === undefined) return outcome.reason;
        const waits = await recordRefusal(platform, turn.id, await listWaiting(platform, turn.id), outcome);
        return waits ? outcome.reason : undefined;
      } else if (message.length > 1 && entries.some((entry) => isHopeless(entry, outcome, platform.now()))) {
        // No alert is given up for another's fault, so each has a last try alone.
        messages.unshift(...message.map((part) => [part]));
      } else {
        for (const entry of entries) refused.add(entry);
        if (await recordRefusal(platform, turn.id, entries, outcome)) failure = outcome.reason;
      }
      if (platform.now() > turn.deadline || platform.process.stopping.aborted) return failure;
    }
  }
  return failure;
}
