import { createHmac } from "node:crypto";
import { fetchUrl } from "../fetch/client.ts";
import { MailRejected } from "../ports/mailer.ts";
import type { Platform } from "../ports/platform.ts";
import { SECOND } from "../text/duration.ts";
import { reasonOf } from "../text/refusal.ts";
import { type Alert, alertSchema, clip } from "./alert.ts";
import { composeMail } from "./mail.ts";
import { isAddress } from "./recipient.ts";
import { readMailSetup, type Settings } from "./settings.ts";
import { composeSlack } from "./slack.ts";
import { findWebhook, readWebhookSecret, unknownWebhook } from "./webhooks.ts";

/** `rejected` is about this message alone; `down` holds for any other too. */
export type Outcome =
  { kind: "sent"; receipt?: string } | { kind: "rejected"; reason: string } | { kind: "down"; reason: string };

/** The way to one recipient. */
export interface Channel {
  /** The most alerts that one message carries. */
  batchSize: number;
  send(alerts: Alert[]): Promise<Outcome>;
}

const REJECTIONS = new Set([400, 413, 422]);
const publicSchema = alertSchema.omit({ notify: true });

function mailChannel(platform: Platform, to: string, settings: Settings): Channel {
  return {
    batchSize: 1000,
    async send(alerts) {
      try {
        const { from } = await readMailSetup(platform, settings);
        return { kind: "sent", receipt: await platform.mailer.send({ from, to, ...composeMail(alerts) }) };
      } catch (error) {
        return { kind: error instanceof MailRejected ? "rejected" : "down", reason: clip(reasonOf(error), 500) };
      }
    },
  };
}

async function post(platform: Platform, url: string, payload: unknown, key: string | undefined): Promise<Outcome> {
  const body = JSON.stringify(payload);
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (key) {
    const time = Math.floor(platform.now() / SECOND);
    headers["vortal-signature"] = `t=${time},v1=${createHmac("sha256", key).update(`${time}.${body}`).digest("hex")}`;
  }
  const limits = { retries: 0, timeLimitMs: 15 * SECOND };
  const fetched = await fetchUrl(platform, url, { method: "POST", headers, body, ignoreRobots: true, ...limits });
  if (fetched.kind === "page" || fetched.kind === "unchanged") return { kind: "sent" };
  const rejected = "response" in fetched && REJECTIONS.has(fetched.response?.status ?? 0);
  return { kind: rejected ? "rejected" : "down", reason: fetched.reason };
}

export async function openChannel(platform: Platform, recipient: string, settings: Settings): Promise<Channel> {
  if (isAddress(recipient)) return mailChannel(platform, recipient, settings);
  const [webhook, secret] = await Promise.all([
    findWebhook(platform, recipient),
    readWebhookSecret(platform, recipient),
  ]);
  if (!webhook || !secret)
    return { batchSize: 1, send: async () => ({ kind: "down", reason: unknownWebhook(recipient) }) };
  if (webhook.format === "slack") {
    return { batchSize: 20, send: (alerts) => post(platform, secret.url, composeSlack(alerts), undefined) };
  }
  return { batchSize: 1, send: ([alert]) => post(platform, secret.url, publicSchema.parse(alert), secret.key) };
}
