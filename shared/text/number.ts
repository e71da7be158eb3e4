export type DecimalMark = "." | ",";

/** Digits with their separators, as the source of a regular expression. A space groups only whole thousands. */
export const DIGITS = String.raw`(?:\d{1,3}(?:[ \u00a0\u2009\u202f]\d{3}(?!\d))+|\d+|(?=[.,]\d))(?:[.,'’]\d+)*`;

/** Thousands, or the lakhs and crores of India. */
const GROUPED = /^[1-9]\d{0,2}(?:(\D)\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})$/;

/**
 * Digits as any country separates them, as a plain decimal: "1.226,00" is "1226.00". Undefined if they are not one
 * number, as with a date or a version. `mark` settles only "1.234" and "1,234", which could be either.
 */
export function readDigits(digits: string, mark: DecimalMark = "."): string | undefined {
  if (/^[1-9]\d*$/.test(digits)) return digits;
  const [, before, last, after] = /^(.*)([.,])(\d+)$/s.exec(digits) ?? [];
  const onlyGroups = last === undefined || (GROUPED.test(digits) && (last !== mark || before!.includes(last)));
  const whole = onlyGroups ? digits : before || "0";
  if (!/^\d+$/.test(whole) && (!GROUPED.test(whole) || (!onlyGroups && whole.includes(last)))) return undefined;
  return whole.replace(/\D/g, "").replace(/^0+(?=\d)/, "") + (onlyGroups ? "" : `.${after}`);
}

/** The decimal mark of a language tag such as "de-CH". */
export function decimalMarkOf(language: string | undefined): DecimalMark {
  if (!language || /^en\b/i.test(language)) return ".";
  try {
    return new Intl.NumberFormat([language.replace("_", "-"), "en"]).format(1.5).includes(",") ? "," : ".";
  } catch {
    return ".";
  }
}
