import type { Alert } from "../alert.ts";
import { plainBody } from "./plain.ts";

/** No channel's message holds more characters. */
const LONGEST_PART = 32_000;

/** The longest start of a text that fits, ended at a line or a word where one is near. */
function startOf(text: string, fits: (text: string) => boolean): string {
  let [fitting, tooLong] = [2, Math.min(text.length, LONGEST_PART) + 1];
  while (tooLong - fitting > 1) {
    const middle = (fitting + tooLong) >> 1;
    if (fits(text.slice(0, middle))) fitting = middle;
    else tooLong = middle;
  }
  if (fitting >= text.length) return text;
  const start = text.slice(0, fitting).replace(/[\ud800-\udbff]$/, "");
  const end = [start.lastIndexOf("\n"), start.lastIndexOf(" ")].find((at) => at > start.length / 2);
  return start.slice(0, (end ?? start.length) + 1);
}

/** An alert as numbered parts that each fit a message. They are always the same, since a retry goes on from one. */
export function partsOf(whole: Alert, fits: (alerts: Alert[]) => boolean): Alert[] {
  if (fits([whole])) return [whole];
  const { id, at, source, subject, url, notify } = whole;
  const part = (place: string, message: string): Alert => ({
    ...{ id, at, source, url, notify, message },
    subject: `(${place}) ${subject}`,
  });
  const texts: string[] = [];
  for (let rest = plainBody({ ...whole, subject: "", url: undefined }); rest; rest = rest.slice(texts.at(-1)!.length)) {
    texts.push(startOf(rest, (text) => fits([part("999/999", text)])));
  }
  return texts.map((text, index) => part(`${index + 1}/${texts.length}`, text));
}
