import type { Platform } from "../ports/platform.ts";
import { MINUTE } from "../text/duration.ts";
import type { Task, Turn } from "../work/task.ts";
import { keepReceipt } from "./bounce.ts";
import { digestAskedAt } from "./digest.ts";
import { type DeliveryState, type Sent, sendWaiting } from "./send.ts";
import { senderFor } from "./sender.ts";
import { digestClock, readSettings, type Settings } from "./settings.ts";
import { DELIVERY, endWaiting, hurriedAt, listWaiting, quietMs, type Waiting } from "./waiting.ts";

const LONGEST_GATHER_MS = MINUTE;
const LONGEST_RETRY_MS = 30 * MINUTE;

async function sendingTime(
  platform: Platform,
  { id, state }: Turn<DeliveryState, Sent>,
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
  if (digestAfter && (await digestAskedAt(platform)) < first)
    return Math.min(digestAfter(first), trouble?.retryAt ?? Number.POSITIVE_INFINITY);
  return hurried >= first ? 0 : Math.min(last + quietMs(platform), first + LONGEST_GATHER_MS);
}

export const deliveryTask: Task<DeliveryState, Sent> = {
  ...DELIVERY,
  async run(turn, platform) {
    const waiting = await listWaiting(platform, turn.id);
    if (waiting.length > 0) {
      const settings = await readSettings(platform);
      const at = await sendingTime(platform, turn, waiting, settings);
      if (at > platform.now()) return at;
      const reason = await sendWaiting(platform, turn, waiting, await senderFor(platform, turn.id, settings));
      if (reason !== undefined) {
        const failures = (turn.state?.trouble?.failures ?? 0) + 1;
        const triedAt = platform.now();
        const retryAt = triedAt + Math.min(quietMs(platform) * 2 ** failures, LONGEST_RETRY_MS);
        if (failures === 1) platform.log("warn", `Alerts for ${turn.id} are kept until they can be sent: ${reason}`);
        await turn.commit({ ...turn.state, trouble: { reason, failures, triedAt, retryAt } });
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
