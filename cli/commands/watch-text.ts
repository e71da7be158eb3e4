import type { ShownValue } from "../../shared/watch/compare/baseline.ts";
import type { DifferencePart } from "../../shared/watch/compare/difference.ts";
import { bold, dim } from "../output.ts";

const VALUE_WIDTH = 100;

/** In local time, as 2027-01-31 07:00. */
export function timeOf(at: number | undefined): string {
  if (at === undefined) return "-";
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

export const stateLine = ({ name, state, reason }: { name: string; state: string; reason?: string }): string =>
  `${bold(name)}: ${state}${reason ? ` (${reason})` : ""}`;

export function valueLines(values: Record<string, ShownValue>): string[] {
  return Object.entries(values).map(([name, { text, number }]) => {
    const shown = text === null ? "(not found)" : text.replace(/\s+/g, " ").slice(0, VALUE_WIDTH);
    return `  ${name} = ${shown}${number !== null && number !== text ? dim(` (${number})`) : ""}`;
  });
}

export const alertLines = (alerts: { message: string }[]): string[] =>
  alerts.map(({ message }) => `  ${bold("Alert:")} ${message}`);

/** As `git diff --word-diff` marks them. */
export function markedText(difference: DifferencePart[]): string {
  const marked = difference.map(({ kind, text }) => {
    if (kind === "same") return text;
    return text.replace(/.+/g, (line) => bold(kind === "added" ? `{+${line}+}` : `[-${line}-]`));
  });
  return marked.join("").trim();
}
