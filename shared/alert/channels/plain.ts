import { type Alert, oneLine } from "../alert.ts";

export const SHORTENED = "This alert was shortened. Vortal has the rest.";
export const NO_VALUE = "(none)";

/** A longer link would leave no room for the text in a short message. */
const LINK_BYTES = 1000;
const MARKS = { same: ["", ""], added: ["[+", "+]"], removed: ["[-", "-]"] };

export function subjectOf(alerts: Alert[]): string {
  if (alerts.length === 1) return alerts[0]!.subject;
  const names = [...new Set(alerts.map(({ source }) => oneLine(source.name)))];
  const others = names.length > 3 ? ` and ${names.length - 3} more` : "";
  return `${alerts.length} alerts: ${names.slice(0, 3).join(", ")}${others}`;
}

const wordsOf = (text: string): string[] => text.match(/[^\s():]+/g) ?? [];

/** The message without its first line, if the subject above it has said all of that. */
export function messageUnder({ subject, message }: Alert): string {
  const [first = "", ...rest] = message.split("\n");
  const said = new Set(wordsOf(subject));
  return wordsOf(first).every((word) => said.has(word)) ? rest.join("\n") : message;
}

/** What stands under an alert's subject, as plain text. */
export function plainBody(alert: Alert): string {
  const { changes = [], difference = [], items = [], url, shortened } = alert;
  const paragraphs = [
    messageUnder(alert),
    changes.map((change) => `${change.label}: ${change.old ?? NO_VALUE} → ${change.new ?? NO_VALUE}`).join("\n"),
    difference.map(({ kind, text }) => MARKS[kind].join(text)).join(""),
    items
      .map((item, index) => [`${index + 1}. ${item.title}`, item.detail, item.url].filter(Boolean).join("\n   "))
      .join("\n"),
    shortened && SHORTENED,
    url,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

/** The address, if it is one that may be offered as a link. */
export const linkOf = ({ url = "" }: { url?: string }): string | undefined =>
  /^https?:\/\/\S+$/i.test(url) && Buffer.byteLength(url) <= LINK_BYTES ? url : undefined;

/** Where a tap on an alert leads: to its item if it has just one, else to its page. */
export const targetOf = ({ items, url }: Alert): string | undefined =>
  (items?.length === 1 && linkOf(items[0]!)) || linkOf({ url });

/** Escapes a text but for its addresses, which a chat program links as they stand. */
export const outsideLinks = (text: string, escaped: (words: string) => string): string =>
  text
    .split(/(\bhttps?:\/\/[\w-]+\.[\w.:-]+(?:[/?][^\s<>[\]"]*)?)/)
    .map((part, at) => (at % 2 === 1 ? part : escaped(part)))
    .join("");
