import { type Aligned, type Alignment, isAbsent, isShared, standsIn } from "./alignment.ts";
import { isModel, singular, writtenOf } from "./name.ts";
import { ARTICLES, FITTINGS, FOR, PARTS, SCREENS, USED, VARIANTS, WITH } from "./vocabulary.ts";

/** What sets a page's product apart from the wanted one, however alike the rest of their names are. */
export interface Difference {
  reason: string;
  /** Otherwise the user is asked. */
  isCertain: boolean;
}

type Finder = (names: Alignment) => Difference | undefined;

/** A code of this length is a part number, which two products do not share. */
const PART_NUMBER = 6;
/** Up to this length, a suffix makes another model. On a longer code it is mostly the colour or the market. */
const SHORT_CODE = 4;

const certain = (reason: string): Difference => ({ reason, isCertain: true });
const likely = (reason: string): Difference => ({ reason, isCertain: false });

const sharesPartNumber = ({ wanted, offered }: Alignment): boolean =>
  [...wanted, ...offered].some(
    (term) =>
      isModel(term) &&
      !isAbsent(term) &&
      term.text.length >= PART_NUMBER &&
      /\d.*\d/.test(term.text) &&
      !/\.|\dx\d/.test(term.written),
  );

export const condition: Finder = ({ offered }) => {
  const has = (words: ReadonlySet<string>): boolean => offered.some((term) => isAbsent(term) && words.has(term.text));
  if (has(ARTICLES)) return certain("a review or an article, not a shop");
  return has(USED) ? certain("a used or refurbished one") : undefined;
};

/** "Case for X": the wanted name stands after "for", and not before it. */
const madeFor: Finder = ({ wanted, offered }) => {
  const at = offered.findIndex(({ text }) => FOR.has(text));
  if (at < 0 || wanted.some(({ text }) => FOR.has(text) || FITTINGS.has(singular(text)))) return undefined;
  const [before, after] = [offered.slice(0, at), offered.slice(at + 1)];
  const onlyAfter = after.filter((term) => isShared(term) && !before.some(({ text }) => text === term.text));
  const named = before.filter(isShared);
  const isFor = named.length <= 1 ? onlyAfter.length > 0 : onlyAfter.length > named.length;
  return isFor ? certain(`an accessory (${writtenOf(before.slice(-3)) || "a part"})`) : undefined;
};

/** "X leather case": the noun that ends a phrase says what is sold, unless an earlier one already did. */
const fitting: Finder = (names) => {
  const { wanted, offered } = names;
  if (wanted.some(({ text }) => FITTINGS.has(singular(text)) || PARTS.has(singular(text)))) return undefined;
  const end = offered.findIndex(({ text }) => WITH.has(text) || FOR.has(text));
  const own = end < 0 ? offered : offered.slice(0, end);
  const last = own.findLastIndex(isShared);
  const head = own[own[last + 1]?.phrase === own[last]?.phrase ? last : last + 1]?.phrase ?? 0;
  const noun = own.find((term, at) => {
    if (!isAbsent(term) || term.phrase > head || own[at - 1]?.quantity) return false;
    const endsPhrase = own[at + 1]?.phrase !== term.phrase;
    const followsName = at === last + 1 && own[last]?.phrase === term.phrase;
    if (PARTS.has(singular(term.text))) return (followsName || !isShared(own[0])) && endsPhrase;
    return FITTINGS.has(singular(term.text)) && !own.slice(last + 1, at).some(({ quantity }) => quantity);
  });
  if (!noun || (sharesPartNumber(names) && wanted.filter(({ kind }) => kind === "word").length > 2)) return undefined;
  return { reason: `an accessory (${noun.written})`, isCertain: FITTINGS.has(singular(noun.text)) };
};

const otherQuantity: Finder = ({ wanted, offered }) => {
  const lacking = wanted.filter(isAbsent).flatMap(({ quantity }) => quantity?.dimension ?? []);
  const other = offered.find((term) => isAbsent(term) && lacking.includes(term.quantity?.dimension ?? ""));
  return other && certain(`another size (${other.written})`);
};

/** 8a for 8, or 8 for 8a. */
const suffix: Finder = ({ wanted, offered }) => {
  const isSuffixed = (long: Aligned, stem: Aligned): boolean => {
    const end = long.text.split(stem.text)[1] ?? "";
    if (!isModel(stem) || stem.found !== "within" || !isModel(long) || !/^\p{L}{1,5}$/u.test(end)) return false;
    return VARIANTS.has(end) || stem.kind === "number" || stem.text.length <= SHORT_CODE;
  };
  const other = offered.find(
    (term) =>
      !isShared(term) && wanted.some((own) => !isShared(own) && (isSuffixed(term, own) || isSuffixed(own, term))),
  );
  return other && certain(`another model (${other.written})`);
};

/** A variant's word, or a sequel's number, that follows the shared words in one name alone. */
const variant: Finder = (names) => {
  const { wanted, offered } = names;
  const isSamePart = sharesPartNumber(names);
  const follows = (terms: Aligned[], at: number): boolean => {
    const [before, term] = [terms[at - 1], terms[at]!];
    if (!isAbsent(term) || !isShared(before) || before!.phrase !== term.phrase) return false;
    if (isModel(before!) && SCREENS.has(term.text)) return false;
    // Between the brand and another new word, it belongs to that word: "Nike Air Zoom Pegasus".
    if (at === 1 && isAbsent(terms[2]) && terms[2]!.kind === "word" && terms.slice(3).some(isShared)) return false;
    return !isSamePart || (isModel(before!) && VARIANTS.has(term.text));
  };
  const isSequel = (at: number): boolean =>
    /^[2-9]$/.test(offered[at]!.written) && offered[at - 1]!.kind === "word" && !offered.slice(at).some(isShared);
  const added = offered.findIndex(({ text }, at) => follows(offered, at) && (VARIANTS.has(text) || isSequel(at)));
  if (added >= 0) return certain(`another model (${writtenOf(offered.slice(added - 1, added + 1))})`);
  const isMark = ({ written }: Aligned, at: number): boolean =>
    VARIANTS.has(written) || (/^[b-z2-9]$/.test(written) && wanted.slice(at + 1).every(({ quantity }) => quantity));
  const lacking = wanted.find((term, at) => follows(wanted, at) && isMark(term, at));
  return lacking && certain(`another model: its name lacks "${lacking.written}"`);
};

/** A model's code as it may be written: by itself, and joined to the letters before it, as RTX4070 for RTX 4070. */
function spellingsOf(terms: Aligned[], at: number): string[] {
  const [before, { text }] = [terms[at - 1], terms[at]!];
  return before?.kind === "word" && before.text.length < SHORT_CODE ? [text, before.text + text] : [text];
}

const formOf = (code: string): string => code.replace(/\p{L}/gu, "a").replace(/\d/g, "0");

const areSiblings = (a: string, b: string): boolean => /\D/.test(a) && a !== b && formOf(a) === formOf(b);

/** The wanted model's code or number is missing, and one of the same form, or in the same place, is there. */
const otherModel: Finder = ({ wanted, offered }) => {
  const isRival = (place: number, at: number): boolean => {
    const [own, term] = [wanted[at]!, offered[place]!];
    if (!isModel(own) || !isModel(term) || isShared(own) || isShared(term)) return false;
    if (!isAbsent(own) && !isAbsent(term)) return false;
    if (spellingsOf(wanted, at).some((a) => spellingsOf(offered, place).some((b) => areSiblings(a, b)))) return true;
    const areAlike =
      Math.abs(term.text.length - own.text.length) < 2 && isAbsent(term) && !term.text.includes(own.text);
    return own.kind === "number" && areAlike && standsIn(offered, place, wanted, at);
  };
  const place = offered.findIndex((_, place) => wanted.some((_, at) => isRival(place, at)));
  return place < 0
    ? undefined
    : certain(`another model (${writtenOf(offered.slice(Math.max(0, place - 1), place + 1))})`);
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

const FINDERS = [condition, madeFor, fitting, otherQuantity, suffix, variant, otherModel, bundle];

export function differenceOf(names: Alignment): Difference | undefined {
  const isSamePart = sharesPartNumber(names);
  const found = FINDERS.flatMap((find) => (isSamePart && UNLESS_SAME_PART.includes(find) ? [] : (find(names) ?? [])));
  return found.find(({ isCertain }) => isCertain) ?? found[0];
}
