import { DAY, HOUR, MINUTE, SECOND } from "../../text/duration.ts";

/** In English, German, French, Spanish, Italian, Dutch and Portuguese. */
const UNITS: [spelling: string, ms: number][] = [
  [String.raw`(?:sec|sek|seg|moment)\p{L}{0,5}|s`, SECOND],
  [String.raw`min\p{L}{0,5}|m`, MINUTE],
  [String.raw`(?:hour|hr|stund|heur|hora)\p{L}{0,2}|or[ae]|uur|h`, HOUR],
  [String.raw`(?:day|tag|jour|d[ií]a|giorn|dag)\p{L}{0,2}|d`, DAY],
  [String.raw`(?:week|woch|semain|seman|settiman|weken)\p{L}{0,2}|w`, 7 * DAY],
  [String.raw`(?:month|monat|mois|m[eê]s|maand)\p{L}{0,2}|mos?`, 30.4 * DAY],
  [String.raw`(?:year|yr|jahr|a[ñn]o|ann|jaar)\p{L}{0,3}|ans?|y`, 365 * DAY],
];
const COUNT = String.raw`(?:\d+|an?|one|a few|several|une?|eine[mr]?|un[oa]|een|uma?)`;
const UNIT = `(?:${UNITS.map(([spelling]) => spelling).join("|")})`;
const SPAN = String.raw`(?:(?:about|almost|over|less than) )?${COUNT} ?${UNIT}(?:,? (?:and )?\d+ ?${UNIT})?`;
const AGE = new RegExp(
  String.raw`(?<![\p{L}\d])(?:${SPAN} (?:ago|fa|geleden)|(?:vor|il y a|hace|há) ${SPAN}|just now|moments ago|(?<=(?:updated|posted|published|edited|modified|seen):? )(?:today|yesterday|last (?:week|month|year)))(?![\p{L}\d])`,
  "giu",
);
/** Every age has one of these. Few lines do, and the whole pattern is slow to compile and to run. */
const SIGN_OF_AGE = / (ago|fa|geleden|now)\b|(vor|il y a|hace|há|last) |today|yesterday/i;
const AMOUNT = new RegExp(
  String.raw`(?:^| )(${COUNT}|last) ?(?:${UNITS.map(([spelling]) => `(${spelling})`).join("|")})(?!\p{L})`,
  "iu",
);

interface Age {
  count: number;
  unit: number;
  /** The span that it may stand for, however the site rounds. */
  least: number;
  most: number;
}

function readAge(phrase: string): Age {
  if (/today/i.test(phrase)) return { count: 0, unit: DAY, least: 0, most: DAY };
  if (/yesterday/i.test(phrase)) return { count: 1, unit: DAY, least: 0, most: 2 * DAY };
  const [, amount = "0", ...units] = AMOUNT.exec(phrase.replace("il y a", "")) ?? [];
  const unit = UNITS[units.findIndex(Boolean)]?.[1] ?? MINUTE;
  if (/few|several/i.test(amount)) return { count: 3, unit, least: unit, most: 10 * unit };
  const count = /^\d/.test(amount) ? Number(amount) : 1;
  const least = /^less|^last/i.test(phrase) ? 0 : Math.max(count - 1, count / 2) * unit;
  return { count, unit, least, most: (count + 1) * unit };
}

export const withoutAges = (line: string): string => (SIGN_OF_AGE.test(line) ? line.replace(AGE, "(age)") : line);

const agesIn = (line: string): Age[] => (SIGN_OF_AGE.test(line) ? (line.match(AGE) ?? []).map(readAge) : []);

/** Whether the time that has passed explains how the ages in a line differ from those that it had. */
export function hasOnlyAged(before: string, after: string, elapsed: number): boolean {
  const olds = agesIn(before);
  return agesIn(after).every((now, at) => {
    const old = olds[at]!;
    // "Updated 2 minutes ago" on a page that keeps itself fresh says nothing new.
    if (old.most <= HOUR && now.most <= HOUR) return true;
    if (old.unit === now.unit && old.count >= now.count) return old.count === now.count;
    // Half an hour is allowed for a copy that a cache has kept.
    return now.least <= old.most + elapsed + HOUR / 2 && now.most + HOUR / 2 >= old.least + elapsed;
  });
}
