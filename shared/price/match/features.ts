import { type Aligned, type Alignment, isAbsent, isShared } from "./alignment.ts";
import { isModel } from "./name.ts";
import { COLOURS, FILLERS, FOR, WITH } from "./vocabulary.ts";

export type Features = Record<string, number>;

/** Words that start with the same few letters are mostly forms of one word. */
const STEM = 4;

const share = (part: number, whole: number): number => (whole === 0 ? -1 : part / whole);
const longest = (terms: Aligned[]): number => Math.max(0, ...terms.map(({ text }) => text.length));
const joined = (terms: Aligned[]): string => terms.map(({ text }) => text).join("");
const isWord = ({ kind, text }: Aligned): boolean =>
  kind === "word" && ![FILLERS, FOR, WITH, COLOURS].some((words) => words.has(text));
/** Shorter numbers and codes are mostly sizes and standards, such as 2.0 and mp3. */
const isCode = (term: Aligned): boolean => isModel(term) && term.text.length >= 4;

/** The length of the longest run of `text` that is also in `other`. */
function longestRun(text: string, other: string): number {
  let length = 0;
  for (let from = 0; from + length < text.length; from++) {
    while (from + length < text.length && other.includes(text.slice(from, from + length + 1))) length++;
  }
  return length;
}

function trigramShare(text: string, other: string): number {
  const trigrams = Array.from(text.slice(2), (_, at) => text.slice(at, at + 3));
  return share(trigrams.filter((trigram) => other.includes(trigram)).length, trigrams.length);
}

/** How two codes that are not the same differ: by an added end, by a digit, or by a letter. */
function nearestCodes({ wanted, offered }: Alignment): Features {
  let best = { start: 0, own: "", other: "" };
  for (const { text: own } of wanted.filter((term) => !isShared(term) && term.text.length >= 4 && !term.quantity)) {
    for (const { text: other } of offered.filter((term) => !isShared(term))) {
      let start = 0;
      while (start < own.length && own[start] === other[start]) start++;
      if (start > best.start && (/\d/.test(own) || start >= 5)) best = { start, own, other };
    }
  }
  const [own, other] = [best.own.slice(best.start), best.other.slice(best.start)];
  const digits = (text: string): string => text.replace(/\D/g, "");
  return {
    nearStart: best.start,
    nearShorterEnd: best.start > 2 ? Math.min(own.length, other.length) : -1,
    nearLongerEnd: best.start > 2 ? Math.max(own.length, other.length) : -1,
    nearSameDigits: best.start > 1 ? Number(digits(own) === digits(other)) : 0.5,
  };
}

/** How much of one name the other has. */
function coverage(terms: Aligned[], others: Aligned[]): Features {
  const [words, codes] = [terms.filter(isWord), terms.filter(isCode)];
  const numbers = terms.filter((term) => isModel(term) && !isCode(term));
  const quantities = terms.filter(({ quantity }) => quantity);
  const other = joined(others);
  const otherDigits = new Set(others.flatMap(({ parts }) => parts));
  const digits = terms.flatMap(({ parts }) => parts).filter((part) => /^\d\d/.test(part));
  const last = terms.at(-1);
  const model = terms.findIndex((term) => isModel(term) && isShared(term));
  const isStem = ({ text }: Aligned): boolean => other.includes(text.slice(0, STEM));
  const allNumbers = terms.filter(({ kind, text }) => kind !== "word" && text.length < 5);
  return {
    terms: terms.length,
    absent: terms.filter(isAbsent).length,
    absentStems: words.filter((word) => !isStem(word)).length,
    absentBeforeModel: model < 0 ? -1 : terms.slice(0, model).filter(isAbsent).length,
    firstShared: terms.findIndex(isShared),
    lastWord: Number(words.length > 0 && isStem(words.at(-1)!)),
    pairs: share(
      terms.filter((term, at) => at > 0 && other.includes(terms[at - 1]!.text + term.text)).length,
      terms.length - 1,
    ),
    absentFigures: allNumbers.filter(({ parts }) => !otherDigits.has(parts.find((part) => /\d/.test(part))!)).length,
    absentLetters: terms.filter((term) => isWord(term) && term.text.length <= 2 && isAbsent(term)).length,
    sharedColours: terms.filter((term) => COLOURS.has(term.text) && isShared(term)).length,
    share: share(terms.filter(isShared).length, terms.length),
    trigrams: trigramShare(joined(terms), other),
    wordShare: share(words.filter((word) => !isAbsent(word)).length, words.length),
    absentWords: words.filter(isAbsent).length,
    absentEarly: words.slice(1, 3).filter(isAbsent).length,
    absentInside: terms.filter(
      (term, at) => isWord(term) && isAbsent(term) && isShared(terms[at - 1]) && isShared(terms[at + 1]),
    ).length,
    first: Number(!isAbsent(terms[0]) || other.includes(terms[0]!.text)),
    lastRun: last ? longestRun(last.text, other) / last.text.length : 0,
    lastShared: last && !isAbsent(last) ? last.text.length : 0,
    codes: codes.length,
    sharedCode: longest(terms.filter((term) => isModel(term) && isShared(term))),
    codeWithin: longest(codes.filter(({ text }) => other.includes(text))),
    absentCode: longest(codes.filter(({ text }) => !other.includes(text))),
    codeRun: Math.max(-1, ...codes.map(({ text }) => longestRun(text, other) / text.length)),
    codeTrigrams: Math.max(-1, ...codes.map(({ text }) => trigramShare(text, other))),
    absentBare: terms.filter((term) => term.kind === "number" && !isCode(term) && isAbsent(term)).length,
    absentMixed: longest(terms.filter((term) => term.kind === "code" && isAbsent(term))),
    absentNumbers: numbers.filter((term) => !isShared(term)).length,
    digitShare: share(digits.filter((part) => otherDigits.has(part)).length, digits.length),
    sharedDigits: Math.max(0, ...digits.filter((part) => otherDigits.has(part)).map((part) => part.length)),
    sharedQuantities: quantities.filter(isShared).length,
    absentQuantities: quantities.filter(isAbsent).length,
    absentColours: terms.filter((term) => COLOURS.has(term.text) && isAbsent(term)).length,
  };
}

/** What the trees see of two names. No feature names a word or a brand. */
export function featuresOf(names: Alignment): Features {
  const { wanted, offered } = names;
  const [own, other] = [coverage(wanted, offered), coverage(offered, wanted)];
  const features = nearestCodes(names);
  for (const name in own) {
    features[`wanted.${name}`] = own[name]!;
    features[`offered.${name}`] = other[name]!;
  }
  for (const name of [
    "absent",
    "absentBare",
    "absentMixed",
    "absentStems",
    "absentFigures",
    "absentLetters",
    "absentWords",
    "absentEarly",
    "absentCode",
    "absentNumbers",
    "absentQuantities",
    "absentColours",
  ])
    features[`both.${name}`] = Math.min(own[name]!, other[name]!);
  for (const name of [
    "share",
    "codeTrigrams",
    "pairs",
    "wordShare",
    "trigrams",
    "first",
    "codeWithin",
    "codeRun",
    "lastShared",
  ])
    features[`either.${name}`] = Math.max(own[name]!, other[name]!);
  // A word that gives way to another in the same place, as Jornada for iPAQ.
  features.replaced = wanted.filter(
    (term, at) =>
      isWord(term) &&
      isAbsent(term) &&
      offered.some(
        (rival, place) =>
          isAbsent(rival) &&
          offered[place - 1]?.text === wanted[at - 1]?.text &&
          offered[place + 1]?.text === wanted[at + 1]?.text,
      ),
  ).length;
  return features;
}
