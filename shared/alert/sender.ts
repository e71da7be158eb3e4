import { setTimeout as sleep } from "node:timers/promises";
import { fetchUrl } from "../fetch/client.ts";
import { paceOf } from "../fetch/pace.ts";
import { MailRejected } from "../ports/mailer.ts";
import type { Platform } from "../ports/platform.ts";
import { clip } from "../text/clip.ts";
import { DAY, SECOND } from "../text/duration.ts";
import { reasonOf } from "../text/refusal.ts";
import type { Alert } from "./alert.ts";
import type { Channel, Limits, WebhookSecret } from "./channels/channel.ts";
import { CHANNELS } from "./channels/index.ts";
import { composeMail } from "./channels/mail.ts";
import { isAddress } from "./recipient.ts";
import { readMailSetup, type Settings } from "./settings.ts";
import { findWebhook, readWebhookSecret, unknownWebhook } from "./webhooks.ts";

export interface Unsent {
  /** `rejected` is about this message alone; `down` holds for any other too. */
  kind: "rejected" | "down";
  reason: string;
  /** Set for a refusal, as against an outage: how long it is worth trying again. */
  patienceMs?: number;
}

export type Outcome = { kind: "sent"; receipt?: string } | Unsent;

/** The way to one recipient. */
export interface Sender extends Limits {
  send(alerts: Alert[]): Promise<Outcome>;
}

/** Time for the user to mend a receiver or a sender's address. */
const PATIENCE_MS = DAY;
const ABOUT_THE_MESSAGE = [400, 413, 422];

async function mail(platform: Platform, to: string, settings: Settings, alerts: Alert[]): Promise<Outcome> {
  try {
    const { from } = await readMailSetup(platform, settings);
    return { kind: "sent", receipt: await platform.mailer.send({ from, to, ...composeMail(alerts) }) };
  } catch (error) {
    const reason = clip(reasonOf(error), 500);
    if (!(error instanceof MailRejected)) return { kind: "down", reason };
    return { kind: error.ofRecipient ? "down" : "rejected", reason, patienceMs: PATIENCE_MS };
  }
}

function readRefusal({ readRefusal }: Channel, answer: string): { cause?: unknown; waitSeconds?: unknown } {
  try {
    return readRefusal?.(Object(JSON.parse(answer))) ?? {};
  } catch {
    return { cause: /^[a-z]+(_[a-z]+){1,5}$/.exec(answer)?.[0] };
  }
}

/** Only a few plain words are shown, since an answer may repeat the secret address. */
const isShown = (cause: unknown, { url, key }: WebhookSecret): cause is string =>
  typeof cause === "string" &&
  /^[a-z_ ,.:'-]{1,100}$/i.test(cause) &&
  !`${url.replace(new URL(url).host, "")}/${key}`.match(/[\w-]{8,}(?=$|[/?&@])/g)?.some((part) => cause.includes(part));

async function post(platform: Platform, channel: Channel, secret: WebhookSecret, alerts: Alert[]): Promise<Outcome> {
  const { url = secret.url, body, headers } = channel.compose(alerts, secret, platform.now());
  const request = {
    method: "POST",
    headers: { accept: "*/*", "content-type": "application/json", ...headers },
    body,
  } as const;
  const limits = { retries: 0, timeLimitMs: 15 * SECOND };
  const fetched = await fetchUrl(platform, url, { ...request, ignoreRobots: true, ...limits });
  if (fetched.kind === "page" || fetched.kind === "unchanged") return { kind: "sent" };
  if (!("response" in fetched) || !fetched.response) return { kind: "down", reason: fetched.reason };
  const { status, body: answer = "" } = fetched.response;
  const { cause, waitSeconds } = readRefusal(channel, answer.toString());
  const reason = isShown(cause, secret) ? `${fetched.reason} (${cause})` : fetched.reason;
  if (typeof waitSeconds === "number") {
    await paceOf(platform, new URL(url)).pause(platform.now() + Math.min(Math.ceil(waitSeconds * SECOND), DAY));
  }
  if (fetched.retryAt) return { kind: "down", reason };
  const patienceMs = channel.finalStatuses.includes(status) ? 0 : PATIENCE_MS;
  return { kind: ABOUT_THE_MESSAGE.includes(status) ? "rejected" : "down", reason, patienceMs };
}

function webhookSender(platform: Platform, channel: Channel, secret: WebhookSecret): Sender {
  let freeAt = 0;
  return {
    ...channel,
    async send(alerts) {
      if (freeAt > platform.now()) await sleep(freeAt - platform.now());
      const outcome = await post(platform, channel, secret, alerts);
      freeAt = platform.now() + (channel.gapMs ?? 0);
      return outcome;
    },
  };
}

export async function senderFor(platform: Platform, recipient: string, settings: Settings): Promise<Sender> {
  if (isAddress(recipient)) return { batchSize: 1000, send: (alerts) => mail(platform, recipient, settings, alerts) };
  const [webhook, secret] = await Promise.all([
    findWebhook(platform, recipient),
    readWebhookSecret(platform, recipient),
  ]);
  if (!webhook || !secret) {
    // A restored webhook waits for its address for as long as that takes.
    const patienceMs = webhook ? undefined : PATIENCE_MS;
    return { batchSize: 1, send: async () => ({ kind: "down", reason: unknownWebhook(recipient), patienceMs }) };
  }
  return webhookSender(platform, CHANNELS[webhook.format], secret);
}
