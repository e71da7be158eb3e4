import { withoutLogin } from "../fetch/login.ts";
import { normaliseUrl } from "../text/url.ts";

const NAME_LENGTH = 48;

/** The same for two spellings of one address. The fragment stays, since it may name a variant or be read by scripts. */
export const pageKey = (url: string): string =>
  (normaliseUrl(withoutLogin(url).split("#", 1)[0]!) ?? url) + new URL(url).hash;

/** A text as a name, such as `bbc-news` for "BBC News". Empty if it makes none. */
export function nameFromText(text: string): string {
  // A name takes no combining marks, without which a word in Hindi or Thai cannot be read.
  if (/\p{L}\p{M}/u.test(text.normalize("NFC"))) return "";
  const words =
    text
      .toLowerCase()
      .normalize("NFC")
      .match(/[\p{L}\p{N}]+(\.[\p{L}\p{N}]+)*/gu) ?? [];
  const whole = words.join("-");
  if (whole.length <= NAME_LENGTH) return whole;
  const start = whole.slice(0, NAME_LENGTH + 1);
  return start.includes("-") ? start.replace(/-[^-]*$/, "") : start.replace(/[\ud800-\udbff]$/, "");
}

/** The host and the last two steps of the path, as in `example.org-blog-feed`. A query may hold a key, so it is left out. */
export function nameFromUrl(url: string): string {
  const { hostname = "", pathname = "" } = URL.parse(url) ?? {};
  const path = new URLSearchParams(`=${pathname.replaceAll("&", " ")}`).get("")!;
  const steps = path
    .replace(/(\/index)?\.[a-z]\w{1,4}$/i, "")
    .split("/")
    .filter(Boolean);
  return (
    nameFromText([hostname.replace(/^www\./, ""), ...steps.slice(-2)].join(" ")) || nameFromText(hostname) || "page"
  );
}

/** Gives `base`, or else the first of `base-2`, `base-3` and so on that is free, and takes it. */
export function nameGiver(names: Iterable<string>): (base: string) => string {
  const taken = new Set(names);
  const counts = new Map<string, number>();
  return (base) => {
    let [name, count] = [base, counts.get(base) ?? 1];
    while (taken.has(name)) name = `${base}-${++count}`;
    counts.set(base, count);
    taken.add(name);
    return name;
  };
}
