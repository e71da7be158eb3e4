import { Refusal } from "../../../text/refusal.ts";
import { escapeRegExp } from "../../read/select.ts";

/** Characters of private use that mark, in a page's text, the picked element and the place of the click. */
export const [START, CARET, END] = ["\uf8f0", "\uf8f1", "\uf8f2"];
const MARKS = /[\uf8f0-\uf8f2]/g;

const LEADING_WORDS = 6;
const LEADING_LINES = 4;
/** A word, or a number whose thousands are set apart by spaces. */
const FIGURE = String.raw`[^\s\d]*\d{1,3}(?: \d{3})+\b\S*|\S+`;

const unmarked = (text: string): string => text.replace(MARKS, "");
const isFigure = (word: string): boolean => /\d/.test(word) && !/\p{L}{2}.*\d|^\d+:$/u.test(word);

/** Splits a marked text around the value: the number under the click, or else the one after a colon, or else the words. */
function splitAtValue(marked: string): { before: string; value: string; after: string } {
  const [start, end] = [marked.indexOf(START) + 1, marked.indexOf(END)];
  if (start === 0) throw new Refusal("That is not in the text that is watched. Pick inside the region.");
  const clicked = marked.indexOf(CARET);
  const caret = clicked >= start && clicked < end ? clicked : start + marked.slice(start).search(/\S/);
  const from = Math.max(start, marked.lastIndexOf("\n", caret) + 1);
  const line = unmarked(marked.slice(from, end).split("\n", 1)[0]!);
  const figures = [...line.matchAll(new RegExp(FIGURE, "g"))]
    .map(({ 0: word, index }) => {
      const label = /^\p{L}\D*[:=](?=\S)/u.exec(word)?.[0].length ?? 0;
      return { index: index + label, value: word.slice(label) };
    })
    .filter(({ value }) => /\d/.test(value));
  const afterColon = line.search(/(?<=:) /) + 1;
  const { index, value } = figures.find(
    ({ index, value }) => index <= caret - from && caret - from <= index + value.length && isFigure(value),
  ) ??
    figures.find(({ index }) => index >= afterColon) ?? { index: afterColon, value: line.slice(afterColon) };
  const before = unmarked(marked.slice(0, from)) + line.slice(0, index);
  return { before, value, after: unmarked(marked).slice(before.length + value.length) };
}

/** Words as a pattern in which the figures may change. `keepsIntegers` is for those that name, as in "Berth 2". */
function leadPattern(lines: string[], keepsIntegers: boolean, isInRow: boolean): string {
  const words = lines.flatMap(
    (line, at) => (isInRow && at === lines.length - 1 ? line.match(/\S+/g) : line.match(new RegExp(FIGURE, "g"))) ?? [],
  );
  const figure = isInRow ? String.raw`\S+` : `(?:${FIGURE})`;
  return words
    .map((word) =>
      isFigure(word) && !(keepsIntegers && /^\d+$/.test(word))
        ? word.includes(" ")
          ? `(?:${FIGURE})`
          : figure
        : escapeRegExp(word),
    )
    .join(String.raw`\s+`);
}

/**
 * The paper's pattern: the words before a value find it, and group 1 is the value. It takes as many words as it needs
 * to match in one place only. Where none will do, it counts the matches.
 */
export function patternFor(marked: string): { pattern: string; isByPosition: boolean } {
  const { before, value, after } = splitAtValue(marked);
  const text = (before + value + after)
    .replace(/ +/g, " ")
    .replace(/ ?\n\s*/g, "\n")
    .trim();
  const lines = before
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  // Among other figures, a space parts two numbers and groups no thousands.
  const isInRow = (/\d\S* $/.test(before.slice(-40)) && !/: $/.test(before)) || /^ \d/.test(after);
  const words = value.trim().split(" ");
  const rest = /^ *(\n|$)/.test(after) ? ".+" : ".+?";
  const next = rest === ".+" ? "" : escapeRegExp(/^ ?(\d|\S+)/.exec(after)![0]).replace(/\d/, "\\d");
  const capture = /\d/.test(value)
    ? `(${isInRow && words.length === 1 ? String.raw`\S+` : FIGURE})`
    : `(${rest})${next}`;
  const placeOf = (prefix: string): number => prefix.replace(/\s/g, "").length;
  const matchesOf = (lead: string): RegExpExecArray[] => [...text.matchAll(new RegExp(`${lead}\\s*`, "gm"))];
  const isAtValue = (match: RegExpExecArray): boolean =>
    placeOf(text.slice(0, match.index + match[0].length)) === placeOf(before);
  const own = (lines.at(-1) ?? "").split(" ");
  const leadOf = (count: number, keepsIntegers: boolean): string =>
    `^${leadPattern(lines.slice(-count), keepsIntegers, isInRow)}`;
  const nearest =
    own.length > LEADING_WORDS ? leadPattern([own.slice(-LEADING_WORDS).join(" ")], false, isInRow) : leadOf(1, false);
  // Lines from the like value before this one belong to another item.
  const previous = lines.slice(0, -1).findLastIndex((line) => new RegExp(nearest).test(line));
  const counts = Array.from({ length: Math.min(LEADING_LINES, lines.length - 1 - previous) }, (_, at) => at + 1);
  const lead = [nearest, ...[false, true].flatMap((keeps) => counts.map((count) => leadOf(count, keeps)))].find(
    (candidate) => {
      const [first, second] = matchesOf(candidate);
      const hasAnchor = /[\p{L}\d]/u.test(candidate.replaceAll(FIGURE, "").replace(/\\./g, ""));
      return hasAnchor && candidate.length < 800 && first && !second && isAtValue(first);
    },
  );
  if (lead) return { pattern: `${lead}\\s*${capture}`, isByPosition: false };
  const earlier = Math.max(0, matchesOf(nearest).findIndex(isAtValue));
  return {
    pattern: `${earlier > 0 ? `(?:${nearest}[\\s\\S]*?){${earlier}}` : ""}${nearest}\\s*${capture}`,
    isByPosition: true,
  };
}
