/* A page's name may hold all of the product's and be another's, as "Dune Messiah" is. Only the user can be sure. */
import { type Aligned, isAbsent, isShared, unshared } from "./alignment.ts";
import { type Difference, type Finder, likely } from "./difference.ts";
import { isAdjective, isEpithet, namesArticle, namesGoods, namesPart } from "./goods.ts";
import { isModel, isTyped, writtenOf } from "./name.ts";
import { COLOURS, FILLERS, FOR, LINES, VARIANTS, WITH } from "./vocabulary.ts";

/** The product's name within the page's, and the words that stand right beside it. */
interface Setting {
  before: Aligned[];
  /** Those that go on in the same phrase, or after a colon. */
  after: Aligned[];
  /** Those that follow it even after a dash or a comma. */
  next: Aligned[];
}

/** From this length on a code names one model, whatever stands beside it. A shorter one, such as PS5, is a nickname. */
const SHORTEST_CODE = 4;

const isAdded = (term: Aligned): boolean =>
  isAbsent(term) && term.kind === "word" && ![FILLERS, FOR, WITH].some((words) => words.has(term.text));

/** The added words with which `terms` begin, as far as they are in one phrase, and without colours. */
function runOf(terms: Aligned[]): Aligned[] {
  const end = terms.findIndex((term) => !isAdded(term) || term.phrase !== terms[0]!.phrase);
  return terms.slice(0, end < 0 ? undefined : end).filter(({ text }) => !COLOURS.has(text));
}

function settingOf(name: Aligned[], offered: Aligned[]): Setting | undefined {
  const isNaming = (term: Aligned): boolean => isShared(term) && !term.quantity;
  const last = name.at(-1)!.parts.at(-1)!;
  const ending = offered.findIndex((term) => isNaming(term) && term.text.includes(last));
  if (ending < 0) return undefined;
  let end = ending + 1;
  while (end < offered.length && isNaming(offered[end]!)) end++;
  const next = runOf(offered.slice(end));
  const goesOn = offered[end]?.followsColon || offered[end]?.phrase === offered[end - 1]!.phrase;
  const lead = offered.slice(0, offered.findIndex(isNaming));
  return { before: runOf(lead.reverse()).reverse(), after: goesOn ? next : [], next };
}

/** Whether words say what kind of thing the product is, as "manual espresso machine" does, or are as short as "Wi-Fi". */
function describes(words: Aligned[]): boolean {
  const [first, last] = [words[0]!.text, words.at(-1)!.text];
  if (isEpithet(first) || isEpithet(last)) return false;
  if (words.every(({ text }) => text.length <= 2)) return true;
  return isAdjective(last) || (words.length > 1 ? namesGoods(last) : namesArticle(last));
}

const another = (words: Aligned[]): Difference => likely(`another product (${writtenOf(words)})`);

export const longerName: Finder = ({ wanted, offered }) => {
  const name = wanted.filter(({ quantity }) => !quantity);
  const hasCode = name.some(({ kind, text }) => kind === "code" && text.length >= SHORTEST_CODE);
  if (!isTyped(wanted) || name.length === 0 || hasCode) return undefined;
  const setting = unshared(name.slice(1)).length === 0 ? settingOf(name, offered) : undefined;
  if (!setting) return undefined;
  const { before, after, next } = setting;

  const line = [before.at(-1), after[0]].find((term) => term && LINES.has(term.text));
  if (line) return another([line]);

  const endsInPart = (words: Aligned[]): boolean =>
    words.length > 0 && namesPart(words.at(-1)!.text) && !namesPart(name.at(-1)!.text);
  if (endsInPart(next) || next[0]?.isCoined) return another(next);
  const hasOwnName = before.slice(0, -1).some(({ isCoined }) => isCoined) && namesGoods(before.at(-1)!.text);
  if (endsInPart(before) || hasOwnName) return another(before);

  // A model's number or a variant's word ends a name, and what follows it is mostly the fanciful name of a colour.
  if (name.some(isModel) || VARIANTS.has(name.at(-1)!.text)) return undefined;
  if (after.length > 0 && !describes(after)) return another(after);
  const start = offered.findIndex(isShared);
  const endsTitle = name.length === 1 && offered[start - 1]?.text === "of" && offered[start - 2]?.kind === "word";
  return endsTitle ? another(offered.slice(0, start + 1)) : undefined;
};
