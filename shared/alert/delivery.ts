import type { Platform } from "../ports/platform.ts";
import { MINUTE } from "../text/duration.ts";
import type { Task, Turn } from "../work/task.ts";
import { keepReceipt } from "./bounce.ts";
import { type Channel, openChannel } from "./channel.ts";
import { digestClock, readSettings, type Settings } from "./settings.ts";
import { type KeptAlert, readAlerts, refOf, waitsFor } from "./store.ts";
import {
  DELIVERY,
  dropWaiting,
  endWaiting,
  hurriedAt,
  listWaiting,
  putWaiting,
  quietMs,
  type Trouble,
  type Waiting,
} from "./waiting.ts";

interface State {
  trouble?: Trouble;
}

/** Committed in one write straight after a send, which keeps the moment in which a death repeats it short. */
interface Sent {
  refs: string[];
  at: number;
  receipt?: string;
}

const LONGEST_GATHER_MS = MINUTE;
const LONGEST_RETRY_MS = 30 * MINUTE;

async function sendingTime(
  platform: Platform,
  { id, state }: Turn<State, Sent>,
  waiting: Waiting[],
  settings: Settings,
): Promise<number> {
  const hurried = await hurriedAt(platform);
  // A new alert is worth a try of its own, however long the pause after the last failure has grown.
  const trouble = state?.trouble;
  const untried = waiting.filter(({ since }) => since > (trouble?.triedAt ?? 0));
  if (trouble && untried.length === 0) return hurried >= trouble.triedAt ? 0 : trouble.retryAt;
  const first = untried.reduce((least, { since }) => Math.min(least, since), Number.POSITIVE_INFINITY);
  const last = untried.reduce((most, { since }) => Math.max(most, since), 0);
  const digestAfter = await digestClock(settings, id);
  if (digestAfter) return Math.min(digestAfter(first), trouble?.retryAt ?? Number.POSITIVE_INFINITY);
  return hurried >= first ? 0 : Math.min(last + quietMs(platform), first + LONGEST_GATHER_MS);
}

function* batchesOf(waiting: Waiting[], { batchSize }: Channel): Generator<Waiting[]> {
  for (const group of [waiting.filter(({ rejected }) => !rejected), waiting.filter(({ rejected }) => rejected)]) {
    for (let start = 0; start < group.length; start += batchSize) yield group.slice(start, start + batchSize);
  }
}

/** Sends until the line is empty, the turn is over or the recipient is down. Returns why any send failed. */
async function sendWaiting(
  platform: Platform,
  turn: Turn<State, Sent>,
  waiting: Waiting[],
  channel: Channel,
): Promise<string | undefined> {
  let failure: string | undefined;
  for (const batch of batchesOf(waiting, channel)) {
    const refs = batch.map(({ ref }) => ref);
    const alerts = (await readAlerts(platform, refs)).filter(
      (alert): alert is KeptAlert => alert !== undefined && waitsFor(alert, turn.id),
    );
    const outcome = alerts.length > 0 ? await channel.send(alerts) : undefined;
    if (outcome?.kind === "down") return outcome.reason;
    if (outcome?.kind === "rejected") {
      failure = outcome.reason;
      await putWaiting(
        platform,
        turn.id,
        batch.map((entry) => ({ ...entry, rejected: true })),
      );
    } else {
      if (outcome) await turn.commit({}, [{ refs: alerts.map(refOf), at: platform.now(), receipt: outcome.receipt }]);
      if (alerts.length < refs.length) await dropWaiting(platform, turn.id, refs);
    }
    if (platform.now() > turn.deadline || platform.process.stopping.aborted) break;
  }
  return failure;
}

export const deliveryTask: Task<State, Sent> = {
  ...DELIVERY,
  async run(turn, platform) {
    const waiting = await listWaiting(platform, turn.id);
    if (waiting.length > 0) {
      const settings = await readSettings(platform);
      const at = await sendingTime(platform, turn, waiting, settings);
      if (at > platform.now()) return at;
      const reason = await sendWaiting(platform, turn, waiting, await openChannel(platform, turn.id, settings));
      if (reason !== undefined) {
        const failures = (turn.state?.trouble?.failures ?? 0) + 1;
        const triedAt = platform.now();
        const retryAt = triedAt + Math.min(quietMs(platform) * 2 ** failures, LONGEST_RETRY_MS);
        if (failures === 1) platform.log("warn", `Alerts for ${turn.id} are kept until they can be sent: ${reason}`);
        await turn.commit({ trouble: { reason, failures, triedAt, retryAt } });
        return retryAt;
      }
      if ((await listWaiting(platform, turn.id)).length > 0) return platform.now();
    }
    await turn.commit(undefined);
    return undefined;
  },
  async deliver(sends, platform, to) {
    for (const { refs, at, receipt } of sends) {
      await endWaiting(platform, refs, { to, status: "sent", at });
      if (receipt) await keepReceipt(platform, receipt, { to, refs, at });
    }
  },
};
