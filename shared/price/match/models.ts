import { type Aligned, type Alignment, isAbsent, isShared, standsIn } from "./alignment.ts";
import { certain, type Finder } from "./difference.ts";
import { isModel, writtenOf } from "./name.ts";
import { SCREENS, VARIANTS } from "./vocabulary.ts";

/** A code of this length is a part number, which two products do not share. */
const PART_NUMBER = 6;
/** Up to this length, a suffix makes another model. On a longer code it is mostly the colour or the market. */
const SHORT_CODE = 4;

export const sharesPartNumber = ({ wanted, offered }: Alignment): boolean =>
  [...wanted, ...offered].some(
    (term) =>
      isModel(term) &&
      !isAbsent(term) &&
      term.text.length >= PART_NUMBER &&
      /\d.*\d/.test(term.text) &&
      !/\.|\dx\d/.test(term.written),
  );

/** 8a for 8, or 8 for 8a. */
export const suffix: Finder = ({ wanted, offered }) => {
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
export const variant: Finder = (names) => {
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
export const otherModel: Finder = ({ wanted, offered }) => {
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
