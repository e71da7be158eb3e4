import { type DecimalMark, decimalMarkOf } from "./number.ts";

/** Signs and words as shops write them, in lower case. Where several currencies share one, the likeliest is first. */
const SIGNS: Record<string, string> = {
  "$ ＄ dollar dollars pesos": "USD CAD AUD NZD MXN ARS CLP COP SGD HKD TWD UYU",
  "€ euro euros евро": "EUR",
  "£ ￡ ₤": "GBP EGP",
  "¥ ￥": "JPY CNY",
  "kr kr. kronor kroner": "SEK NOK DKK ISK",
  "rs rs. ₨": "INR PKR LKR NPR",
  "руб руб. рублей рубля р. ₽": "RUB BYN",
  "lei leu": "RON MDL",
  元: "CNY TWD",
  "us$ u$s $us": "USD",
  "c$ ca$ can$ cdn$ cad$": "CAD",
  "a$ au$ aud$": "AUD",
  nz$: "NZD",
  hk$: "HKD",
  "s$ sg$": "SGD",
  nt$: "TWD",
  mx$: "MXN",
  r$: "BRL",
  円: "JPY",
  rmb: "CNY",
  "₹": "INR",
  "₩ ￦ 원": "KRW",
  "zł zl": "PLN",
  "kč kc": "CZK",
  ft: "HUF",
  "₺ tl": "TRY",
  "₴ грн грн.": "UAH",
  "₸ тг тг. тенге": "KZT",
  "лв лв.": "BGN",
  "fr. sfr sfr.": "CHF",
  '₪ ש"ח': "ILS",
  "₫ đ vnđ": "VND",
  "฿ บาท": "THB",
  "₱": "PHP",
  "₦": "NGN",
  "₾": "GEL",
  "৳ tk": "BDT",
  "rp rp.": "IDR",
  rm: "MYR",
  r: "ZAR",
  "s/ s/.": "PEN",
  kn: "HRK",
  "din din. дин дин.": "RSD",
  ksh: "KES",
  "د.إ dhs": "AED",
  "ر.س": "SAR",
  kd: "KWD",
};

/** The countries whose money has a sign that it shares, or that a page may leave out. */
const COUNTRIES =
  "us:USD ca:CAD au:AUD nz:NZD mx:MXN ar:ARS cl:CLP co:COP sg:SGD hk:HKD tw:TWD uy:UYU eg:EGP jp:JPY cn:CNY se:SEK no:NOK dk:DKK is:ISK in:INR pk:PKR lk:LKR np:NPR ru:RUB by:BYN ro:RON md:MDL";
const LANGUAGES = "ja:JPY zh:CNY sv:SEK nb:NOK nn:NOK no:NOK da:DKK is:ISK";

const pairs = (text: string): Map<string, string> =>
  new Map(text.split(" ").map((pair) => pair.split(":") as [string, string]));
const BY_COUNTRY = pairs(COUNTRIES);
const BY_LANGUAGE = pairs(LANGUAGES);
const BY_SIGN = new Map(
  Object.entries(SIGNS).flatMap(([signs, codes]) => signs.split(" ").map((sign) => [sign, codes.split(" ")] as const)),
);
const CODES = new Set(Intl.supportedValuesOf("currency"));
/** Codes that are more often words or abbreviations in capitals. */
const WORDS = new Set("ALL TOP CUP PEN MAD SOS BAM BOB GEL MOP AMD ESP ITL SIT MTL DEM CVE SSP SVC XXX".split(" "));

const alternatives = (signs: string[]): string =>
  signs
    .sort((a, b) => b.length - a.length)
    .map((sign) => sign.replace(/[.$/]/g, "\\$&").replace(/^(\w+)\\\$/, "$1 ?\\$"))
    .join("|");
const SIGN = alternatives([...BY_SIGN.keys()]);
/** It looks back from the end, so that the signs are tried once and not at every character. */
const BEFORE = new RegExp(`(?<=((?<!\\p{L})(?:${SIGN}|[a-z]{3})|\\p{Sc}))`, "iuy");
const AFTER = new RegExp(`^(?:[\\p{Sc}円원元](?!us)|(?:${SIGN}|[a-z]{3})(?!\\p{L}))`, "iu");

/** Letters that are money only when spelled just so, and on the side where shops put them. */
const ONLY_BEFORE = /^(r|rm|rp\.?|tk|s\/\.?|fr\.)$/i;
const MISSPELT = /^(r|rm|ft|FT|kN|DIN|tl|kd|kc)$/;

const known = (sign: string | undefined): sign is string =>
  sign !== undefined &&
  !MISSPELT.test(sign) &&
  (BY_SIGN.has(sign.toLowerCase().replace(" ", "")) ||
    (CODES.has(sign) && !WORDS.has(sign)) ||
    /^(eur|usd|gbp|chf|pln)$/i.test(sign));

/** The currency sign or code with which `text` ends. */
export function signEnding(text: string): string | undefined {
  BEFORE.lastIndex = text.length;
  const sign = BEFORE.exec(text)?.[1];
  return known(sign) ? sign : undefined;
}

/** The currency sign or code with which `text` starts. */
export function signStarting(text: string): string | undefined {
  const sign = AFTER.exec(text)?.[0];
  return known(sign) && !ONLY_BEFORE.test(sign) ? sign : undefined;
}

/** The ISO 4217 codes that a sign or a code may stand for. */
export function currenciesOf(sign: string): string[] {
  const bare = sign.replace(/\s/g, "");
  return CODES.has(bare.toUpperCase()) ? [bare.toUpperCase()] : (BY_SIGN.get(bare.toLowerCase()) ?? []);
}

/** The currencies that a page's address and language suggest, the stronger hint first. */
export function localCurrencies(url: string, language: string): string[] {
  const address = URL.parse(url);
  const ending = address?.hostname.split(".").at(-1);
  const folder = /^\/(?:[a-z]{2}[-_])?([a-z]{2})\//i.exec(address?.pathname ?? "")?.[1];
  const [tongue = "", ...regions] = language.toLowerCase().split(/[-_]/);
  // ".co" is sold as a short ".com".
  const countries = [ending === "co" ? undefined : ending, folder?.toLowerCase(), regions.at(-1)];
  return [...countries.map((country) => BY_COUNTRY.get(country ?? "")), BY_LANGUAGE.get(tongue)].flatMap(
    (code) => code ?? [],
  );
}

/** The code of a sign, settled by hints where several currencies share it. */
export function resolveCurrency(sign: string, hints: string[]): string | undefined {
  const codes = currenciesOf(sign);
  return hints.find((hint) => codes.includes(hint)) ?? codes[0];
}

/**
 * The decimal mark that a currency's own country writes: "none" if the currency has no cents, and undefined for the
 * euro, whose countries differ.
 */
export function currencyMark(code: string | undefined): DecimalMark | "none" | undefined {
  if (!code || code === "EUR") return undefined;
  const { maximumFractionDigits: decimals } = new Intl.NumberFormat("en", {
    style: "currency",
    currency: code,
  }).resolvedOptions();
  if (decimals === 0) return "none";
  return decimals === 3 ? "." : decimalMarkOf(`und-${code.slice(0, 2)}`);
}
