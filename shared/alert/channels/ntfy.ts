import type { Alert } from "../alert.ts";
import type { Channel } from "./channel.ts";
import { linkOf, plainBody, subjectOf, targetOf } from "./plain.ts";

/** From 4,096 bytes ntfy turns a message into an attachment. The push services behind it take about 4,000 in all. */
const MESSAGE_BYTES = 3800;
const TOPIC = /\/([\w-]{1,64})\/?$/;

function messageOf(alerts: Alert[]): { title: string; message: string; click?: string } {
  const texts = alerts.map((alert) => {
    const body = plainBody({ ...alert, url: linkOf(alert) });
    return alerts.length > 1 ? `${alert.subject}\n${body}` : body || alert.subject;
  });
  const click = alerts.length === 1 ? targetOf(alerts[0]!) : undefined;
  return { title: subjectOf(alerts), message: texts.join("\n\n"), click };
}

/** A topic's address, as https://ntfy.sh/TOPIC. The key is an access token. */
export const ntfy: Channel = {
  hosts: /^ntfy\./,
  faultOf: ({ pathname }) =>
    TOPIC.test(pathname) ? undefined : "ntfy needs a topic of letters, digits and dashes, as in https://ntfy.sh/TOPIC",
  batchSize: 25,
  fits: (alerts) => Buffer.byteLength(JSON.stringify(messageOf(alerts))) <= MESSAGE_BYTES,
  finalStatuses: [400, 413],
  // As JSON to the server's root, since a title in a header could hold only ASCII.
  compose(alerts, secret) {
    const url = new URL(secret.url);
    const topic = TOPIC.exec(url.pathname)![1];
    url.pathname = url.pathname.replace(TOPIC, "/");
    const headers = secret.key ? { authorization: `Bearer ${secret.key}` } : undefined;
    return { url: url.href, headers, body: JSON.stringify({ topic, ...messageOf(alerts) }) };
  },
  readRefusal: ({ error }) => ({ cause: error }),
};
