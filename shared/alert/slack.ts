import { type Alert, clip } from "./alert.ts";
import { handlersOf, plainBody } from "./plain.ts";

/** Slack's limits on a header and on a section. */
const HEADER_LENGTH = 150;
const SECTION_LENGTH = 3000;

/** With these three escaped, a page's text can neither ping a channel nor disguise a link. */
const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const plainText = (text: string, length: number): object => ({
  type: "plain_text",
  text: clip(escaped(text), length) || "-",
  emoji: false,
});

/** The body of a post to one of Slack's incoming webhooks. */
export function composeSlack(alerts: Alert[]): object {
  return {
    text: escaped(handlersOf(alerts)),
    mrkdwn: false,
    blocks: alerts.flatMap(({ url, ...alert }) => [
      { type: "header", text: plainText(alert.subject, HEADER_LENGTH) },
      {
        type: "section",
        text: plainText(plainBody(alert), SECTION_LENGTH),
        ...(url &&
          /^https?:\/\/[^\s|]{1,1900}$/.test(url) && {
            fields: [{ type: "mrkdwn", text: `<${escaped(url)}|Open the page>`, verbatim: true }],
          }),
      },
    ]),
  };
}
