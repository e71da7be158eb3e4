import { clip } from "../../text/clip.ts";
import type { Alert } from "../alert.ts";
import type { Channel } from "./channel.ts";
import { linkOf, outsideLinks, plainBody } from "./plain.ts";

/** Discord's documented limits. */
const EMBEDS = 10;
const TITLE_LENGTH = 256;
const DESCRIPTION_LENGTH = 4096;
const MESSAGE_LENGTH = 6000;

const escaped = (text: string): string =>
  outsideLinks(text, (words) => words.replace(/[\\*_~`|<>[\]@]|(?<=^ *)[#-]/gm, "\\$&"));

/** The link is in the text, since Discord shows only the first of the embeds that have the same `url`. */
function embedOf(alert: Alert): { title: string; description: string } {
  const title = clip(escaped(alert.subject), TITLE_LENGTH);
  return { title, description: escaped(plainBody({ ...alert, subject: title, url: linkOf(alert) })) };
}

/** The webhook of a Discord channel. */
export const discord: Channel = {
  hosts: /(^|\.)discord(app)?\.com$/,
  batchSize: EMBEDS,
  fits(alerts) {
    const embeds = alerts.map(embedOf);
    const length = embeds.reduce((sum, { title, description }) => sum + title.length + description.length, 0);
    const isShort = embeds.every(({ description }) => description.length <= DESCRIPTION_LENGTH);
    return embeds.length <= EMBEDS && length <= MESSAGE_LENGTH && isShort;
  },
  // Discord bars a client that goes on asking for a webhook which is gone.
  finalStatuses: [400, 401, 403, 404, 413],
  compose(alerts, secret) {
    const url = new URL(secret.url);
    // Otherwise a message that is not saved is still answered with success.
    url.searchParams.set("wait", "true");
    return { url: url.href, body: JSON.stringify({ embeds: alerts.map(embedOf), allowed_mentions: { parse: [] } }) };
  },
  readRefusal: ({ message, retry_after }) => ({ cause: message, waitSeconds: retry_after }),
};
