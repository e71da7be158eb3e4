import { type Alert, oneLine } from "../alert.ts";

export const SHORTENED = "This alert was shortened. Vortal has the rest.";
export const NO_VALUE = "(none)";

const MARKS = { same: ["", ""], added: ["[+", "+]"], removed: ["[-", "-]"] };

export function subjectOf(alerts: Alert[]): string {
  if (alerts.length === 1) return alerts[0]!.subject;
  const names = [...new Set(alerts.map(({ source }) => oneLine(source.name)))];
  const others = names.length > 3 ? ` and ${names.length - 3} more` : "";
  return `${alerts.length} alerts: ${names.slice(0, 3).join(", ")}${others}`;
}

/** All of an alert but its subject, as plain text. */
export function plainBody({ message, changes = [], difference = [], items = [], url, shortened }: Alert): string {
  const paragraphs = [
    message,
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

/** The longest start of a text that is within `limit`, ended at a line or a word where one is near. */
function startOf(text: string, limit: number, sizeOf: (text: string) => number): string {
  let start = "";
  let size = 0;
  for (const character of text) {
    size += sizeOf(character);
    if (size > limit) {
      const ends = [start.lastIndexOf("\n"), start.lastIndexOf(" ")];
      return start.slice(0, (ends.find((end) => end > start.length / 2) ?? start.length) + 1);
    }
    start += character;
  }
  return start;
}

/** An alert as numbered parts, each with a plain body within `limit`. */
export function splitAlert({ url, ...alert }: Alert, limit: number, sizeOf: (text: string) => number): Alert[] {
  const texts: string[] = [];
  for (let rest = plainBody(alert); rest; rest = rest.slice(texts.at(-1)!.length)) {
    texts.push(startOf(rest, limit, sizeOf));
  }
  if (texts.length <= 1) return [{ ...alert, url }];
  const { id, at, source, subject, notify } = alert;
  const part = { id, at, source, url, notify };
  return texts.map((message, index) => ({ ...part, subject: `(${index + 1}/${texts.length}) ${subject}`, message }));
}
