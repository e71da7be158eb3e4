import { type Alert, oneLine } from "./alert.ts";

export const SHORTENED = "This alert was shortened. Vortal has the rest.";
export const NO_VALUE = "(none)";

const MARKS = { same: ["", ""], added: ["[+", "+]"], removed: ["[-", "-]"] };

export function handlersOf(alerts: Alert[]): string {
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
