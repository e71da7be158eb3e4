import { currencyMark } from "../../../text/currency.ts";
import { type Figure, hasSymbolLast } from "../../../text/money.ts";
import { type DecimalMark, decimalMarkOf } from "../../../text/number.ts";

/** What a page shows of how it writes money. */
export interface Conventions {
  language: string;
  url: string;
  /** The amounts that its markup gives beyond doubt. */
  stated: Set<number>;
  currencyOf(sign: string | undefined): string | undefined;
}

/** The decimal mark of most of the page's amounts that have cents, among those with this sign. */
function markOfCents(text: string, figures: Figure[], sign: string | undefined): DecimalMark | undefined {
  const marks = figures.flatMap((figure) =>
    figure.sign === sign ? (/([.,])\d\d(?!\d)/.exec(text.slice(figure.at, figure.end))?.[1] ?? []) : [],
  );
  const points = marks.filter((mark) => mark === ".").length;
  return 2 * points === marks.length ? undefined : 2 * points > marks.length ? "." : ",";
}

/** Templates often leave a page marked as English, so the language counts only if the money's country agrees. */
function markOfLocale(figure: Figure, { language, url, currencyOf }: Conventions): DecimalMark | undefined {
  const country = /\.([a-z]{2})$/.exec(URL.parse(url)?.hostname ?? "")?.[1];
  const ofMoney = hasSymbolLast(figure) ? "," : currencyMark(currencyOf(figure.sign));
  const ofLanguage = decimalMarkOf(language);
  if (ofMoney === "none") return undefined;
  if (!ofLanguage) return ofMoney === "." ? "." : undefined;
  return (ofMoney ?? decimalMarkOf(country && `und-${country}`) ?? ofLanguage) === ofLanguage ? ofLanguage : undefined;
}

/**
 * Settles amounts such as "$3.459" and "1.299 €": by the markup, then by the page's other amounts, then by its
 * language and currency. Failing those they are thousands, since prices rarely have three decimals.
 */
export function settleDecimals(text: string, figures: Figure[], conventions: Conventions): Figure[] {
  const marks = new Map<string | undefined, DecimalMark | undefined>();
  return figures.map((figure) => {
    const { byMark, sign } = figure;
    if (!byMark) return figure;
    const larger = Number(byMark["."]) > Number(byMark[","]) ? byMark["."] : byMark[","];
    if (conventions.stated.has(Number(larger))) return { ...figure, amount: larger };
    // Markup of "1.299" settles nothing, since shops copy their own spelling into it.
    if (conventions.stated.has(Number(byMark[","]))) return { ...figure, amount: byMark[","] };
    if (!marks.has(sign)) marks.set(sign, markOfCents(text, figures, sign) ?? markOfLocale(figure, conventions));
    const mark = marks.get(sign);
    return { ...figure, amount: mark ? byMark[mark] : larger };
  });
}
