const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = `(?<month>${MONTHS.join("|")})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?`;
const DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
const YEAR = "(?<year>(?:1[5-9]|20)\\d\\d)";

/** Only spellings that mean one day everywhere: 03/04/2020 does not. */
const SPELLINGS = [
  `${YEAR} ?[-/.年년] ?(?<month>\\d\\d?) ?[-/.月월] ?(?<day>\\d\\d?)`,
  `^${YEAR}(?<month>\\d\\d)(?<day>\\d\\d)`,
  `${DAY}[ -](?:of )?${MONTH},?[ -]${YEAR}`,
  `\\b${MONTH} ${DAY},? ${YEAR}`,
  `(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.${YEAR}`,
  `(?<day>1[3-9]|[23]\\d)/(?<month>\\d\\d?)/${YEAR}`,
  `(?<month>\\d\\d?)/(?<day>1[3-9]|[23]\\d)/${YEAR}`,
].map((spelling) => new RegExp(`(?<!\\d)${spelling}(?!\\d)`, "i"));

/** The day that a short text names, as YYYY-MM-DD, in the writer's own time zone. */
export function dateOf(text: string): string | undefined {
  for (const spelling of SPELLINGS) {
    const { year, month, day } = spelling.exec(text)?.groups ?? {};
    if (!month) continue;
    const index = MONTHS.includes(month.toLowerCase()) ? MONTHS.indexOf(month.toLowerCase()) : Number(month) - 1;
    const date = new Date(Date.UTC(Number(year), index, Number(day)));
    if (date.getUTCMonth() === index) return date.toISOString().slice(0, 10);
  }
  return undefined;
}
