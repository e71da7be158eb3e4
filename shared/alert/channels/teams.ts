import type { Alert } from "../alert.ts";
import type { Channel } from "./channel.ts";
import { linkOf, plainBody } from "./plain.ts";

/** Teams takes 28 KB a message, and four messages a second. */
const MESSAGE_BYTES = 28_000;
const GAP_MS = 250;

/** A TextRun is the one element whose text is not read as Markdown. */
const paragraph = (text: string, style: object = {}): object => ({
  type: "RichTextBlock",
  inlines: [{ type: "TextRun", text, ...style }],
});

function lineOf(line: string): object {
  const url = linkOf({ url: line.trim() });
  return paragraph(line, url ? { color: "Accent", selectAction: { type: "Action.OpenUrl", url } } : {});
}

function elementsOf(alert: Alert): object[] {
  const lines = plainBody({ ...alert, url: linkOf(alert) }).match(/.*\S.*/g) ?? [];
  return [{ ...paragraph(alert.subject, { weight: "Bolder", size: "Medium" }), separator: true }, ...lines.map(lineOf)];
}

function bodyOf(alerts: Alert[]): string {
  const content = {
    type: "AdaptiveCard",
    version: "1.4",
    msteams: { width: "Full" },
    body: alerts.flatMap(elementsOf),
  };
  const card = { contentType: "application/vnd.microsoft.card.adaptive", contentUrl: null, content };
  return JSON.stringify({ type: "message", attachments: [card] });
}

/** A Teams workflow that starts "When a Teams webhook request is received". */
export const teams: Channel = {
  hosts: /\.(logic\.azure|api\.powerplatform|webhook\.office)\.com$/,
  batchSize: 25,
  fits(alerts) {
    const body = bodyOf(alerts);
    // The limit holds for the request, and again for the card as Teams keeps it, in UTF-16.
    return Math.max(Buffer.byteLength(body), 2 * body.length) <= MESSAGE_BYTES;
  },
  gapMs: GAP_MS,
  // A workflow that is switched off answers 400, and may be switched on again.
  finalStatuses: [410, 413],
  compose: (alerts) => ({ body: bodyOf(alerts) }),
  readRefusal: ({ error }) => ({ cause: Object(error).code }),
};
