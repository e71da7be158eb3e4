import * as z from "zod";
import { askForDigest, clockOf } from "../alert/digest.ts";
import { createFeedKey, feedOf, hasFeed, removeFeedKey, requireFeedKey } from "../alert/feed.ts";
import { type AlertPage, alertQuerySchema, listAlerts } from "../alert/history.ts";
import { retryJob, testSendJob } from "../alert/jobs.ts";
import { deliverSoon } from "../alert/raise.ts";
import { notifySchema, recipientSchema } from "../alert/recipient.ts";
import {
  type MailSetup,
  readMailSetup,
  readSettings,
  type Settings,
  saveSettings,
  settingsChangeSchema,
} from "../alert/settings.ts";
import { giveUp } from "../alert/waiting.ts";
import {
  checkRecipients,
  listWebhooks,
  removeWebhook,
  saveWebhook,
  type Webhook,
  webhookSchema,
} from "../alert/webhooks.ts";
import type { Platform } from "../ports/platform.ts";
import { findPriceWatch } from "../price/store.ts";
import { ATOM_TYPE } from "../text/atom.ts";
import { Refusal } from "../text/refusal.ts";
import { revisionOf } from "../text/revision.ts";
import { flagSchema, parseInput } from "../text/schema.ts";
import { findWatch } from "../watch/store.ts";
import { startJob } from "../work/job.ts";
import { usersOf } from "./recipient-users.ts";
import { revisionQuery, route } from "./route.ts";

export interface AlertSettings extends Settings {
  nextDigestAt?: number;
  mail: MailSetup;
  webhooks: Webhook[];
  /** Whether the feed of alerts has an address. */
  feed: boolean;
  revision: string;
}

async function showSettings(platform: Platform): Promise<AlertSettings> {
  const settings = await readSettings(platform);
  return {
    mail: await readMailSetup(platform, settings),
    ...settings,
    nextDigestAt: settings.digest ? (await clockOf(settings.digest))(platform.now()) : undefined,
    webhooks: await listWebhooks(platform),
    feed: await hasFeed(platform),
    revision: revisionOf(settings),
  };
}

async function alertsFor(platform: Platform, query: z.output<typeof alertQuerySchema>): Promise<AlertPage> {
  const find = query.kind === "price" ? findPriceWatch : findWatch;
  const watch = query.name && query.kind !== "search" ? await find(platform, query.name) : undefined;
  return listAlerts(platform, query, watch?.createdAt);
}

const FEED_PATH = "api/alerts/feed";
/** Enough for a reader that asks hourly. */
const FEED_LENGTH = 200;

export const alertRoutes = {
  "GET /api/alerts": route({
    summary: "Alerts with their deliveries, newest first, and the recipients who cannot be reached",
    query: alertQuerySchema,
    handle: ({ platform, query }) => alertsFor(platform, query),
  }),
  "GET /api/alerts/feed": route({
    summary: "The newest alerts as an Atom feed. It takes the feed's key in place of a token.",
    access: "own-key",
    query: alertQuerySchema.pick({ kind: true, name: true }).extend({ key: z.string().optional() }),
    mediaTypes: ["application/atom+xml"],
    async handle({ platform, role, baseUrl, query: { key, ...filter } }) {
      if (!role) await requireFeedKey(platform, key);
      const { alerts } = await alertsFor(platform, { ...filter, limit: FEED_LENGTH });
      const addressWith = (query: object): string => `${baseUrl}${FEED_PATH}?${new URLSearchParams({ ...query })}`;
      const title = ["Vortal alerts", filter.name].filter(Boolean).join(": ");
      const feed = feedOf(alerts, title, addressWith(filter), addressWith({ ...(key && { key }), ...filter }));
      return new Response(feed, { headers: { "content-type": ATOM_TYPE, "cache-control": "no-store" } });
    },
  }),
  "POST /api/alerts/feed": route({
    summary: "Give the feed of alerts a secret address for a feed reader. It is shown only now.",
    body: z.object({ replace: flagSchema.default(false).describe("Ends the address that it has") }),
    handle: async ({ platform, body, baseUrl }) => ({
      url: `${baseUrl}${FEED_PATH}?key=${await createFeedKey(platform, body.replace)}`,
    }),
  }),
  "DELETE /api/alerts/feed": route({
    summary: "End the feed's secret address",
    handle: ({ platform }) => removeFeedKey(platform),
  }),
  "GET /api/alerts/settings": route({
    summary: "How alerts are sent. No password, key or webhook URL is ever shown.",
    handle: ({ platform }) => showSettings(platform),
  }),
  "POST /api/alerts/settings": route({
    summary: "Change how alerts are sent. What is left out stays, and null unsets.",
    query: revisionQuery,
    body: settingsChangeSchema,
    async handle({ platform, query, body }) {
      await checkRecipients(platform, body.recipients ?? [], "recipients");
      await saveSettings(platform, body, query.revision);
      await deliverSoon(platform);
      return showSettings(platform);
    },
  }),
  "POST /api/alerts/webhooks": route({
    summary: "Save a webhook, whose name can then stand wherever a mail address can",
    body: webhookSchema,
    async handle({ platform, body }) {
      const webhook = await saveWebhook(platform, body);
      await deliverSoon(platform);
      return webhook;
    },
  }),
  "DELETE /api/alerts/webhooks/{name}": route({
    summary: "Remove a webhook that nothing uses, and give up what waits for it",
    async handle({ platform, param }) {
      const name = param("name").toLowerCase();
      await removeWebhook(platform, name, await usersOf(platform, name));
    },
  }),
  "POST /api/alerts/test": route({
    summary: "Send a sample alert to these recipients, or to the default ones",
    body: z.object({ to: notifySchema }),
    async handle({ platform, body }) {
      const recipients = body.to.length > 0 ? body.to : (await readSettings(platform)).recipients;
      if (recipients.length === 0)
        throw new Refusal("There are no default recipients, so name who gets the test.").at(
          "recipients",
          "Name who gets the test.",
        );
      await checkRecipients(platform, recipients);
      return startJob(platform, testSendJob, recipients);
    },
  }),
  "POST /api/alerts/retry": route({
    summary: "Try now to send all that waits. The job gives the recipients who still cannot be reached.",
    handle: ({ platform }) => startJob(platform, retryJob, null),
  }),
  "POST /api/alerts/digest": route({
    summary: "Send what waits for the digest now. The job gives the recipients who cannot be reached.",
    async handle({ platform }) {
      await askForDigest(platform);
      return startJob(platform, retryJob, null);
    },
  }),
  "DELETE /api/alerts/waiting/{recipient}": route({
    summary: "Give up what waits for a recipient, such as a mistyped address. The alerts stay in the list.",
    handle: async ({ platform, param }) => ({
      cancelled: await giveUp(platform, parseInput(recipientSchema, param("recipient")), "Cancelled"),
    }),
  }),
};
