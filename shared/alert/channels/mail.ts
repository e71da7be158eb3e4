import type { Mail } from "../../ports/mailer.ts";
import { clip } from "../../text/clip.ts";
import { escapeHtml } from "../../text/escape.ts";
import type { Alert } from "../alert.ts";
import { messageUnder, NO_VALUE, plainBody, SHORTENED, subjectOf } from "./plain.ts";

/** Once a mail's text is this long, its other alerts come without their details. */
const DETAILED_LENGTH = 200_000;
const BRIEF_MESSAGE_LENGTH = 300;

// Mail programs drop style sheets, so every element carries its own style.
const STYLES = {
  body: "font:15px/1.5 system-ui,sans-serif;color:#1c2126;max-width:680px",
  h2: "font-size:18px;margin:24px 0 8px",
  p: "margin:8px 0;white-space:pre-wrap",
  table: "border-collapse:collapse;margin:8px 0",
  th: "text-align:left;padding:4px 16px 4px 0;color:#5b6670;font-weight:normal",
  td: "padding:4px 16px 4px 0;border-top:1px solid #dde1e5",
  blockquote: "margin:8px 0;padding:8px 12px;background:#f5f6f8;white-space:pre-wrap",
  ins: "background:#d3f5dc;text-decoration:none",
  del: "background:#ffdcdc",
  ol: "margin:8px 0;padding-left:24px",
  li: "margin:6px 0",
  span: "",
};
const DIFFERENCE_TAGS = { same: "span", added: "ins", removed: "del" } as const;

const wrap = (tag: keyof typeof STYLES, html: string): string =>
  html && `<${tag} style="${STYLES[tag]}">${html}</${tag}>`;

const link = (text: string, url: string | undefined): string =>
  url && /^https?:\/\//i.test(url) ? `<a href="${escapeHtml(url)}">${escapeHtml(text)}</a>` : escapeHtml(text);

const row = (tag: "th" | "td", cells: (string | null)[]): string =>
  `<tr>${cells.map((cell) => wrap(tag, escapeHtml(cell ?? NO_VALUE) || "&nbsp;")).join("")}</tr>`;

/** What stands under an alert's subject. */
function htmlOf(alert: Alert): string {
  const { changes = [], difference = [], items = [], url, shortened } = alert;
  const changed = changes.map((change) => row("td", [change.label, change.old, change.new])).join("");
  const listed = items.map(({ title, url, detail }) =>
    wrap("li", link(title, url) + (detail ? `<br>${escapeHtml(detail)}` : "")),
  );
  return [
    wrap("p", escapeHtml(messageUnder(alert))),
    wrap("table", changed && row("th", ["", "Old", "New"]) + changed),
    wrap("blockquote", difference.map(({ kind, text }) => wrap(DIFFERENCE_TAGS[kind], escapeHtml(text))).join("")),
    wrap("ol", listed.join("")),
    wrap("p", shortened ? SHORTENED : ""),
    wrap("p", url ? link(url, url) : ""),
  ].join("");
}

function brief({ changes, difference, items, ...alert }: Alert): Alert {
  return { ...alert, message: clip(alert.message, BRIEF_MESSAGE_LENGTH), shortened: true };
}

/** Each alert's body, of which the later ones are brief once the whole is long. */
export function htmlBodies(alerts: Alert[]): string[] {
  let length = 0;
  return alerts.map((alert) => {
    const html = htmlOf(length < 2 * DETAILED_LENGTH ? alert : brief(alert));
    length += html.length;
    return html;
  });
}

/** One mail for any number of alerts. */
export function composeMail(alerts: Alert[]): Pick<Mail, "subject" | "text" | "html"> {
  let text = "";
  let html = "";
  for (const whole of alerts) {
    // A lone alert needs no heading. Its message stays whole, since mail programs cut a subject short.
    const subject = alerts.length > 1 ? whole.subject : "";
    const alert = { ...(text.length < DETAILED_LENGTH ? whole : brief(whole)), subject };
    text += `${text && "\n----\n\n"}${subject && `${subject}\n\n`}${plainBody(alert)}\n`;
    html += wrap("h2", escapeHtml(subject)) + htmlOf(alert);
  }
  return { subject: subjectOf(alerts), text, html: `<!doctype html><meta charset="utf-8">${wrap("body", html)}` };
}
