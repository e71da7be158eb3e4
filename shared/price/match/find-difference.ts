import { fitting, madeFor, mentioned } from "./accessories.ts";
import { type Alignment, isAbsent } from "./alignment.ts";
import { certain, type Difference, type Finder, likely } from "./difference.ts";
import { longerName } from "./longer-name.ts";
import { otherModel, sharesPartNumber, suffix, variant } from "./models.ts";
import { ARTICLES, USED } from "./vocabulary.ts";

export const condition: Finder = ({ offered }) => {
  const has = (words: ReadonlySet<string>): boolean => offered.some((term) => isAbsent(term) && words.has(term.text));
  if (has(ARTICLES)) return certain("a review or an article, not a shop");
  return has(USED) ? certain("a used or refurbished one") : undefined;
};

const otherQuantity: Finder = ({ wanted, offered }) => {
  const lacking = wanted.filter(isAbsent).flatMap(({ quantity }) => quantity?.dimension ?? []);
  const other = offered.find((term) => isAbsent(term) && lacking.includes(term.quantity?.dimension ?? ""));
  return other && certain(`another size (${other.written})`);
};

const bundle: Finder = ({ wanted, offered }) => {
  const isCounted = wanted.some(({ quantity }) => quantity?.dimension === "count");
  const more = offered.find(
    (term) =>
      isAbsent(term) &&
      (term.text === "bundle" || (!isCounted && /^([2-9]|1\d|2[0-4])\W?(pack|pk)$/.test(term.written))),
  );
  return more && likely(`more than the product alone (${more.written})`);
};

/** A part number outweighs these, since shops word and round the rest of a name as they please. */
const UNLESS_SAME_PART: Finder[] = [suffix, otherModel];

const FINDERS = [
  condition,
  madeFor,
  fitting,
  otherQuantity,
  suffix,
  variant,
  otherModel,
  mentioned,
  bundle,
  longerName,
];

export function differenceOf(names: Alignment): Difference | undefined {
  const isSamePart = sharesPartNumber(names);
  const found = FINDERS.flatMap((find) => (isSamePart && UNLESS_SAME_PART.includes(find) ? [] : (find(names) ?? [])));
  return found.find(({ isCertain }) => isCertain) ?? found[0];
}
