import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readOffer } from "../../shared/price/read/offer.ts";
import { currenciesOf } from "../../shared/text/currency.ts";
import { readPriceText } from "../../shared/text/money.ts";
import { type Figure, readJsonLines } from "./evaluation.ts";

/** A wrong answer is both a false positive and a false negative. */
function f1(cases: { answered: boolean; labelled: boolean; right: boolean }[]) {
  const count = (key: "answered" | "labelled" | "right") => cases.filter((each) => each[key]).length;
  return (2 * count("right")) / (count("answered") + count("labelled"));
}

const priceF1 = (pages) =>
  f1(
    pages.map(({ price, read }) => ({
      answered: read.amount !== null,
      labelled: price.length > 0,
      right: read.amount !== null && price.some((label) => Number(label) === Number(read.amount)),
    })),
  );

export default async function evaluate(data: string): Promise<Figure[]> {
  const pages = [];
  for (const label of readJsonLines(join(data, "product-pages/labels.jsonl"))) {
    const body = gunzipSync(readFileSync(join(data, "product-pages", label.file)));
    pages.push({ ...label, read: await readOffer({ url: label.url ?? "", type: "text/html", body }) });
  }
  const zyte = pages.filter(({ set }) => set === "zyte");
  // Labels give the sign as the page writes it, so "$" accepts any dollar.
  const withCurrency = zyte.filter(({ currency, read }) => currency.length > 0 && read.amount !== null);
  const rightCurrency = withCurrency.filter(({ currency, read }) =>
    currency.some((sign) => currenciesOf(sign.replace("~", "")).includes(read.currency)),
  );
  const soldOut = zyte.map(({ availability, read }) => {
    const [answered, labelled] = [
      /OutOfStock|Discontinued/.test(read.availability),
      availability.includes("OutOfStock"),
    ];
    return { answered, labelled, right: answered && labelled };
  });
  const strings = readJsonLines(join(data, "price-strings/strings.jsonl"));
  const rightStrings = strings.filter(({ input, decimal_separator_hint: hint, expected_amount: expected }) => {
    // A string's hint stands for the decimal mark that the reader takes from its page.
    const figure = readPriceText(input ?? "");
    const amount = figure?.byMark?.[hint] ?? figure?.amount;
    return expected === null ? amount === undefined : Number(amount) === Number(expected);
  });
  return [
    { label: `price F1, all ${pages.length} pages`, value: priceF1(pages), target: "0.92" },
    { label: "  on the zyte pages", value: priceF1(zyte), baseline: "Zyte 0.899, Diffbot 0.803, extruct 0.645" },
    { label: "  on the fathom pages", value: priceF1(pages.filter(({ set }) => set === "fathom")) },
    { label: "  on the odd-numbered pages", value: priceF1(pages.filter((_, index) => index % 2 === 0)) },
    { label: "  on the even-numbered pages", value: priceF1(pages.filter((_, index) => index % 2 === 1)) },
    { label: `currency accuracy, of ${withCurrency.length}`, value: rightCurrency.length / withCurrency.length },
    { label: `out-of-stock F1, of ${soldOut.filter(({ labelled }) => labelled).length}`, value: f1(soldOut) },
    {
      label: `price strings read right, of ${strings.length}`,
      value: rightStrings.length,
      baseline: "price-parser 1166",
      target: "1166",
    },
  ];
}
