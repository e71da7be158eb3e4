import { clip } from "../../text/clip.ts";
import type { Alert } from "../alert.ts";
import type { Channel } from "./channel.ts";
import { plainBody, subjectOf } from "./plain.ts";

/** Slack's documented limits. */
const HEADER_LENGTH = 150;
const SECTION_LENGTH = 3000;
const BLOCKS = 50;
/** Slack refuses blocks past about 13,000 characters in all, by a count that it does not document. */
const MESSAGE_BYTES = 11_000;

/** With these three escaped, a page's text can neither ping a channel nor disguise a link. */
const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** As it is sent, which is the most that Slack could count. */
const sizeOf = (text: string): number => Buffer.byteLength(JSON.stringify(escaped(text))) - 2;

const plainText = (text: string): object => ({ type: "plain_text", text: text || "-", emoji: false });

const headerOf = ({ subject }: Alert): string => clip(escaped(subject), HEADER_LENGTH);
const sectionOf = (alert: Alert): string => plainBody({ ...alert, subject: headerOf(alert), url: undefined });

function blocksOf(alert: Alert): object[] {
  const { url = "" } = alert;
  const canLink = /^https?:\/\/[^\s|]+$/.test(url) && sizeOf(url) <= 1900;
  const fields = canLink ? [{ type: "mrkdwn", text: `<${escaped(url)}|Open the page>`, verbatim: true }] : undefined;
  const text = escaped(sectionOf(alert));
  const header = { type: "header", text: plainText(headerOf(alert)) };
  return text || fields ? [header, { type: "section", text: text ? plainText(text) : undefined, fields }] : [header];
}

const bodyOf = (alerts: Alert[]): string =>
  JSON.stringify({ text: escaped(subjectOf(alerts)), mrkdwn: false, blocks: alerts.flatMap(blocksOf) });

/** One of Slack's incoming webhooks. */
export const slack: Channel = {
  hosts: /^hooks\.slack\.com$/,
  batchSize: BLOCKS / 2,
  fits: (alerts) =>
    alerts.length <= BLOCKS / 2 &&
    alerts.every((alert) => sizeOf(sectionOf(alert)) <= SECTION_LENGTH) &&
    Buffer.byteLength(bodyOf(alerts)) <= MESSAGE_BYTES,
  // A bad payload, a revoked token, a removed webhook, an archived channel.
  finalStatuses: [400, 403, 404, 410, 413],
  compose: (alerts) => ({ body: bodyOf(alerts) }),
};
