import { HTML_TAGS, interned } from "./tags.ts";

const COMMON = [...HTML_TAGS.keys(), ...interned("b i em strong class id href src alt style rel type name content")];
const SLOTS = 1024;

const slotOf = (source: string, start: number, end: number): number =>
  (source.charCodeAt(start) * 31 + source.charCodeAt(end - 1) * 151 + (end - start) * 7) & (SLOTS - 1);

const known: string[] = new Array(SLOTS).fill("");
for (const name of COMMON) known[slotOf(name, 0, name.length)] = name;

function spells(source: string, start: number, end: number, name: string): boolean {
  if (name.length !== end - start) return false;
  for (let at = 0; at < name.length; at++) if (source.charCodeAt(start + at) !== name.charCodeAt(at)) return false;
  return true;
}

/** The name of a tag or an attribute, in lower case. A common one is not made anew, and so compares at once. */
export function htmlNameAt(source: string, start: number, end: number): string {
  const name = known[slotOf(source, start, end)]!;
  return spells(source, start, end, name) ? name : source.slice(start, end).toLowerCase();
}
