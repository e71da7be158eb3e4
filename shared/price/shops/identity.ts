import type { ExtractedOffer } from "../read/extracted-offer.ts";
import { tokensOf } from "../read/names.ts";

export interface Product {
  product: string;
  gtin?: string;
}

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

const ACCESSORIES = words(
  "case cases cover covers sleeve pouch holster skin protector charger adapter cable cord cradle dock stylus mount holder strap battery earpads cushions refill replacement manual hulle tasche ladegerat akku coque etui housse chargeur funda cargador custodia hoes hoesje",
);
/** "Titanium case" and "charging case" are parts of the thing itself. */
const OWN_PARTS = words("aluminium aluminum titanium steel charging");
const FOR = words("for fits compatible fur pour para per voor dla");
const EDITIONS = words("pro max plus ultra mini lite air se xl fe slim oled ti ii iii iv mk mark");
const UNITS = words("gb tb mb l ml kg g oz lb w mah mm cm inch in hz ghz mhz mp k pack pcs x v h year years core");
const WRITING = words("review reviewed vs versus unboxing testbericht recension recensione");
const USED = words("used refurbished renewed preowned gebraucht reconditionne reacondicionado ricondizionato");
const FILLERS = words("the a an and with of new");

export const isNumber = (token: string | undefined): boolean => /^\d/.test(token ?? "");

/** "S24+" is the "S24 Plus", and "2.5" is one number. */
const partsOf = (name: string): string[] =>
  tokensOf(
    name
      .replace(/(?<=\w)\+(?!\w)/g, " plus")
      .replace(/(?<=\d)[.,](?=\d)/g, "")
      .replace(/pre-owned/i, "preowned"),
  );

function accessoryIn(name: string, wanted: string[]): string | undefined {
  const all = partsOf(name);
  const firstMention = all.findIndex((token) => wanted.includes(token));
  const purpose = all.findIndex((token) => FOR.has(token) && !wanted.includes(token));
  const afterPurpose = all.slice(purpose + 1).filter((token) => wanted.includes(token));
  if (purpose >= 0 && (purpose < firstMention || new Set(afterPurpose).size > wanted.length / 2))
    return all.slice(0, purpose).join(" ") || "part";
  const phrases = name
    .split(/\b(?:with|incl|includes|including|mit|avec|con|w\/)\b| \+ /i, 1)[0]!
    .split(/[,(|:]|\s[-–—]\s/)
    .map(partsOf);
  for (const [place, phrase] of phrases.entries()) {
    const at = phrase.findIndex(
      (token, index) => ACCESSORIES.has(token) && !wanted.includes(token) && !OWN_PARTS.has(phrase[index - 1] ?? ""),
    );
    // Later phrases list features, as in "30 h battery".
    const isFeature =
      phrase[at] === "battery"
        ? phrase[at + 1] === "life" || UNITS.has(phrase[at - 1] ?? "")
        : place > 0 && at < phrase.length - 1;
    if (at >= 0 && !isFeature) return phrase[at];
  }
  return undefined;
}

/** A number or an edition in the name that stands where the product has another, or none. */
function otherModelIn(name: string[], wanted: string[]): string | undefined {
  for (const [at, token] of name.entries()) {
    if (wanted.includes(token)) continue;
    const [before = "", after = ""] = [name[at - 1], name[at + 1]];
    if (EDITIONS.has(token) && wanted.includes(before)) return `${before} ${token}`;
    if (!isNumber(token)) continue;
    const rival = wanted.findIndex(
      (number, place) =>
        isNumber(number) &&
        !name.includes(number) &&
        (UNITS.has(after)
          ? /b$/.test(after)
            ? /^[gtm]b$/.test(wanted[place + 1] ?? "")
            : wanted[place + 1] === after
          : wanted[place - 1] === before),
    );
    if (rival >= 0) return UNITS.has(after) ? `${token} ${after}` : `${before} ${token}`;
    const isSequel =
      /^[2-9]$/.test(token) && before === wanted.at(-1) && !isNumber(before) && !UNITS.has(before) && !UNITS.has(after);
    if (isSequel) return `${before} ${token}`;
  }
  return undefined;
}

const sameGtin = (a: string, b: string): boolean => a.padStart(14, "0") === b.padStart(14, "0");

/** What shows that a page is about something else, if anything does. */
export function contradiction({ product, gtin }: Product, offer: ExtractedOffer): string | undefined {
  const wanted = partsOf(product);
  const name = partsOf(offer.name ?? "");
  const foreign = (kind: ReadonlySet<string>): boolean =>
    name.some((token) => kind.has(token) && !wanted.includes(token));
  if (foreign(WRITING)) return "a review or an article, not a shop";
  if (foreign(USED) || (offer.used && !wanted.some((token) => USED.has(token)))) return "a used or refurbished one";
  if (gtin && offer.gtin) return sameGtin(gtin, offer.gtin) ? undefined : `another product, with GTIN ${offer.gtin}`;
  const accessory = accessoryIn(offer.name ?? "", wanted);
  if (accessory) return `an accessory (${accessory})`;
  const model = otherModelIn(name, wanted);
  return model && `another model (${model})`;
}

export const wordsOf = (name: string): string[] => partsOf(name).filter((token) => !FILLERS.has(token));

/** The words of one name that another lacks. "PocketPC" and "Pocket PC" are one name. */
export function missingWords(name: string, other: string): string[] {
  const joined = (tokens: string[]): string[] => tokens.slice(1).map((token, at) => tokens[at] + token);
  const spellings = new Set([...partsOf(other), ...joined(partsOf(other))]);
  const pairs = joined(wordsOf(name));
  return wordsOf(name).filter(
    (token, at) => ![token, pairs[at], pairs[at - 1]].some((form) => spellings.has(form ?? "")),
  );
}

/** What a page's name lacks to be surely the product's. */
export function omission({ product, gtin }: Product, offer: ExtractedOffer): string | undefined {
  if (gtin && offer.gtin) return undefined;
  const wanted = wordsOf(product);
  const name = partsOf(offer.name ?? "");
  const absent = missingWords(product, offer.name ?? "");
  const hasModelNumber = wanted.some((token, at) => /^\d{3}/.test(token) && !UNITS.has(wanted[at + 1] ?? ""));
  // Shops leave out the brand, and beside a model number any describing word.
  const needed = absent.filter(
    (token) =>
      isNumber(token) ||
      EDITIONS.has(token) ||
      !(hasModelNumber || (token === wanted[0] && wanted.length > 2 && wanted.includes(name[0]!))),
  );
  const lacking = absent.length > wanted.length / 2 ? absent : needed;
  return lacking.length > 0 ? `another product: its name lacks "${lacking.join(" ")}"` : undefined;
}
