import { isAbsent, isShared, unshared } from "./alignment.ts";
import { certain, type Finder, likely } from "./difference.ts";
import { sharesPartNumber } from "./models.ts";
import { isTyped, singular, writtenOf } from "./name.ts";
import { FITTINGS, FOR, PARTS, WITH } from "./vocabulary.ts";

/** "Case for X": the wanted name stands after "for", and not before it. */
export const madeFor: Finder = ({ wanted, offered }) => {
  const at = offered.findIndex(({ text }) => FOR.has(text));
  if (at < 0 || wanted.some(({ text }) => FOR.has(text) || FITTINGS.has(singular(text)))) return undefined;
  const [before, after] = [offered.slice(0, at), offered.slice(at + 1)];
  const onlyAfter = after.filter((term) => isShared(term) && !before.some(({ text }) => text === term.text));
  const named = before.filter(isShared);
  const isFor = named.length <= 1 ? onlyAfter.length > 0 : onlyAfter.length > named.length;
  const namesSomethingElse = named.length <= 1 || before.some((term) => term.kind === "word" && isAbsent(term));
  return isFor && namesSomethingElse ? certain(`an accessory (${writtenOf(before.slice(-3)) || "a part"})`) : undefined;
};

/** Fewer terms before a dash or a comma may be a brand, or a kind of goods. */
const OWN_NAME = 3;

/** "Mario Kart 8 - Nintendo Switch": a title opens with what is sold, and later says what it runs on or has inside. */
export const mentioned: Finder = (names) => {
  const opening = names.offered.filter(({ phrase }) => phrase === names.offered[0]!.phrase);
  const isOther = opening.length >= OWN_NAME && !opening.some(isShared) && unshared(names.wanted).length === 0;
  return isOther && isTyped(names.wanted) && !sharesPartNumber(names)
    ? likely(`another product (${writtenOf(opening.slice(0, 5))})`)
    : undefined;
};

/** "X leather case": the noun that ends a phrase says what is sold, unless an earlier one already did. */
export const fitting: Finder = ({ wanted, offered }) => {
  if (wanted.some(({ text }) => FITTINGS.has(singular(text)))) return undefined;
  const isPart = wanted.some(({ text }) => PARTS.has(singular(text)));
  const end = offered.findIndex(({ text }) => WITH.has(text) || FOR.has(text));
  const own = end < 0 ? offered : offered.slice(0, end);
  const last = own.findLastIndex(isShared);
  const head = own[own[last + 1]?.phrase === own[last]?.phrase ? last : last + 1]?.phrase ?? 0;
  const noun = own.find((term, at) => {
    if (!isAbsent(term) || term.phrase > head || own[at - 1]?.quantity) return false;
    const endsPhrase = own[at + 1]?.phrase !== term.phrase;
    const followsName = at === last + 1 && own[last]?.phrase === term.phrase;
    if (PARTS.has(singular(term.text))) return !isPart && (followsName || !isShared(own[0])) && endsPhrase;
    return FITTINGS.has(singular(term.text)) && !own.slice(last + 1, at).some(({ quantity }) => quantity);
  });
  if (!noun) return undefined;
  // A shop's title that is taken for the product may itself leave out the noun.
  const isNamedAfter = unshared(wanted).length <= 1 && own.indexOf(noun) > last && !FOR.has(offered[end]?.text ?? "");
  if (!isTyped(wanted) && !isNamedAfter && isShared(own[0])) return undefined;
  return { reason: `an accessory (${noun.written})`, isCertain: FITTINGS.has(singular(noun.text)) };
};
