import { newId } from "../ports/records.ts";
import type { Job } from "../work/job.ts";
import type { Alert } from "./alert.ts";
import { listProblems, type Problem } from "./history.ts";
import { deliverNow } from "./raise.ts";
import { senderFor } from "./sender.ts";
import { readSettings } from "./settings.ts";

export interface TestSend {
  to: string;
  sent: boolean;
  error?: string;
}

const sampleAlert = (at: number): Alert => ({
  id: `test/${newId()}`,
  at,
  source: { kind: "watch", name: "test" },
  subject: "A test from Vortal",
  message: "Alerts can reach you. This is how one looks.",
  changes: [{ label: "Example", old: "1.95", new: "2.10" }],
  notify: [],
});

/** Sends a sample straight to each recipient, and keeps nothing. */
export const testSendJob: Job<string[], TestSend, number> = {
  name: "alert.test",
  async step(recipients, platform, index = 0) {
    const to = recipients[index]!;
    const sender = await senderFor(platform, to, await readSettings(platform));
    const outcome = await sender.send([sampleAlert(platform.now())]);
    const result = outcome.kind === "sent" ? { to, sent: true } : { to, sent: false, error: outcome.reason };
    return { results: [result], next: index + 1 < recipients.length ? index + 1 : undefined };
  },
};

/** Tries all that waits, and gives the recipients who still cannot be reached. */
export const retryJob: Job<null, Problem> = {
  name: "alert.retry",
  async step(_, platform) {
    await deliverNow(platform);
    return { results: await listProblems(platform) };
  },
};
