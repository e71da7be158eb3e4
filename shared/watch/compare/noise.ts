import { diffArrays } from "diff";
import { MINUTE, SECOND } from "../../text/duration.ts";

const LABELLED_TOKEN =
  /\b(token|nonce|csrf|(?:session|request|trace|ray|correlation|visitor)(?:[ _-]?id)?)([ :=#]{1,3})(?=[\w+/=-]{0,200}\d)[\w+/=-]{8,}/gi;
const CLOCK = /(?:\d{4}-\d\d-\d\d[T ])?\d\d?:(\d\d):(\d\d)(?:\.\d+)?/g;
/** Every time zone is a whole number of these from any other. */
const ZONE_STEP_MS = 15 * MINUTE;
const CLOCK_ERROR_MS = 15 * SECOND;

/** A line without tokens that say they are tokens, and without a clock that shows `readAt`. */
export function withoutNoise(line: string, readAt: number): string {
  const clock = (time: string, minutes: string, seconds: string): string => {
    const apart = Math.abs(readAt - Number(minutes) * MINUTE - Number(seconds) * SECOND) % ZONE_STEP_MS;
    return Math.min(apart, ZONE_STEP_MS - apart) <= CLOCK_ERROR_MS ? "(now)" : time;
  };
  return line.replace(LABELLED_TOKEN, "$1$2(token)").replace(CLOCK, clock);
}

/** The words of a line that held in two fetches. `one` stands for a word that did not, and `any` for a run of them. */
export type Template = (string | { gap: "one" | "any" })[];

/** Splits at punctuation, so that a token hides only itself, but keeps base64, numbers and times whole. */
const piecesOf = (line: string): string[] =>
  line.match(/[\p{L}\p{N}_+/=-]+(?:[.,:]\d[\p{L}\p{N}_+/=-]*){0,9}|\S/gu) ?? [];
const MAX_EDITS = 100;

/** What two lines have in common, or undefined if that is too little for them to be the same line. */
export function templateOf(first: string, second: string): Template | undefined {
  const [a, b] = [piecesOf(first), piecesOf(second)];
  const template: Template = [];
  let run: string[] = [];
  const endRun = (): void => {
    if (run.length > 0) template.push({ gap: run.length === 2 && run.some((it) => /\d/.test(it)) ? "one" : "any" });
    run = [];
  };
  for (const { added, removed, value } of diffArrays(a, b, { maxEditLength: MAX_EDITS }) ?? []) {
    if (added || removed) run.push(...value);
    else {
      endRun();
      for (const piece of value) template.push(piece);
    }
  }
  endRun();
  const held = template.filter((piece) => typeof piece === "string");
  const enough = held.length * 2 >= Math.max(a.length, b.length) && held.some((piece) => /[\p{L}\p{N}]/u.test(piece));
  return enough ? template : undefined;
}

export function fitsTemplate(line: string, template: Template): boolean {
  const pieces = piecesOf(line);
  // A wildcard match that backs up only to the latest `any`.
  let [at, step, anyStep, anyAt] = [0, 0, -1, 0];
  const gapAt = (index: number): string | undefined => (template[index] as { gap?: string } | undefined)?.gap;
  while (at < pieces.length) {
    if (gapAt(step) === "any") [anyStep, anyAt] = [step++, at];
    else if (template[step] === pieces[at] || gapAt(step) === "one") [at, step] = [at + 1, step + 1];
    else if (anyStep >= 0) [at, step] = [++anyAt, anyStep + 1];
    else return false;
  }
  return step === template.length || (step === template.length - 1 && gapAt(step) === "any");
}
