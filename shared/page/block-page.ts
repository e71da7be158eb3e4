import { hasCaptchaForm, isAllAbout, isPasswordField, loginFormOf } from "./block/forms.ts";
import { namesOf, type OwnContent, ownContentOf } from "./block/own-text.ts";
import { CAPTCHA, LOGIN, SIGNS, type Sign } from "./block/signs.ts";
import type { Document } from "./document.ts";
import { type Element, rawText } from "./element.ts";
import { type Layout, layOut, type TextBlock } from "./layout.ts";
import { metadataOf } from "./metadata.ts";
import { robotsDirectives } from "./robots.ts";

export interface BlockPage {
  kind: Sign["kind"];
  /** Such as "a waiting room". */
  what: string;
  reason: string;
}

/**
 * In characters. A block page has little to say, so a longer page that mentions a captcha is not taken for one, and
 * the weaker the evidence, the shorter the page must be. Cloudflare's refusal, the longest seen, has about 800.
 */
const MAX_TEXT = { headline: 1200, wording: 600, structure: 400, widget: 80 };
/** Challenges that may come with no words at all. */
const WIDGETS = /awswaf\.com|g-recaptcha|h-captcha|cf-turnstile/i;
export const EMPTY = { kind: "failing", what: "an empty page" } as const;

/** A page with no text may still be a picture, a frameset, a redirect, or data for a selector or a price. */
const holdsSomething = (element: Element): boolean =>
  /^(a|img|i?frame|video|audio|embed|object|svg|input)$/.test(element.name) ||
  (element.name === "meta" && element.attributes.some((it) => /^(property|itemprop|refresh)$/i.test(it))) ||
  ((element.name === "script" || element.hidden) && rawText(element).trim() !== "");

/** The parts of the title, and the main headings. A page with neither may be one bare line. */
function headlinesOf(title: string, { elements }: Document, blocks: TextBlock[]): string[] {
  const first = blocks.find(({ element }) => element.tag.kind === "heading" || (!title && blocks.length === 1));
  const headings = elements.filter(({ name, hidden }) => name === "h1" && !hidden).map((h1) => layOut(h1).text);
  return [title, first?.text ?? "", ...headings]
    .flatMap((line) => line.replaceAll("’", "'").split(/\s[-–—·•»]\s|[|:!?…。\n]|\.(?!\w)|(?<=^oops|^sorry),/i))
    .map((part) => part.trim())
    .filter(Boolean);
}

/** What its markup calls a page that is not meant to last: one that reloads itself, or asks not to be indexed. */
function temporaryNames({ elements }: Document, own: OwnContent, layout: Layout, robots: string[]): string[] {
  const reloads = elements.some((it) => it.attribute("http-equiv")?.toLowerCase() === "refresh");
  if (!reloads && !robotsDirectives(robots).noindex) return [];
  const wrappers = own.elements.filter((it) => layout.textOf(it).length > layout.text.length / 2);
  return wrappers.flatMap((it) => namesOf(it).split(/\s+/));
}

function signOf(
  document: Document,
  own: OwnContent,
  path: string,
  redirected: boolean,
): Sign | typeof EMPTY | undefined {
  const layout = layOut(document.root, { omit: own.frame });
  const { title, robots } = metadataOf(document);
  const headlines = headlinesOf(title, document, layout.blocks);
  const { length } = layout.text;
  const words = length <= MAX_TEXT.wording ? layout.text.replaceAll("’", "'").replaceAll("\n", " ") : "";
  const says = ({ headline, wording }: Sign): boolean =>
    wording.test(words) || headlines.some((it) => headline.test(it));
  // A page that was asked for as /login or /errors/404 is the page that was asked for.
  const wasAskedFor = ({ name }: Sign): boolean => {
    const word = name.exec(path)?.[0];
    return !redirected && word !== undefined && (path.endsWith(word) || /\d/.test(word));
  };

  const form = loginFormOf(own);
  if (form && !wasAskedFor(LOGIN) && (says(LOGIN) || isAllAbout(form, own, headlines, redirected))) return LOGIN;

  const isBrief = length <= MAX_TEXT.structure;
  // At the top of its site only: a redirect to /issues/404 leads to an issue.
  const place = redirected ? path.replace(/^\/([a-z]{2}\/|errors?\/)?/, "") : "";
  const names = isBrief ? [place, ...temporaryNames(document, own, layout, robots)] : [];
  const isNamed = ({ name }: Sign): boolean => names.some((it) => name.exec(it)?.[0] === it);
  const sign = SIGNS.find((it) => it.markup?.test(document.source) || (!wasAskedFor(it) && (says(it) || isNamed(it))));
  if (sign) return sign;

  const allText = (): string => layOut(document.root).text;
  if (isBrief && hasCaptchaForm(own)) return CAPTCHA;
  if (WIDGETS.test(document.source) && allText().length <= MAX_TEXT.widget) return CAPTCHA;
  return length === 0 && allText() === "" && !document.elements.some(holdsSomething) ? EMPTY : undefined;
}

/**
 * What a fetched document is, if the site served it in place of the page that was asked for. Call it in the step that
 * parsed the document. `redirected` says that a redirect led to `url`.
 */
export function blockPageOf(
  document: Document,
  { url, redirected = false }: { url: string; redirected?: boolean },
): BlockPage | undefined {
  if (!url || (document.format !== "html" && document.format !== "text")) return undefined;
  const { hostname = "", pathname = "" } = URL.parse(url) ?? {};
  const leadsToLogin = redirected && LOGIN.name.test(`${hostname.split(".", 1)[0]}${pathname}`);
  const own = ownContentOf(document, MAX_TEXT.headline);
  const sign =
    leadsToLogin && document.elements.some((it) => isPasswordField(it) || (own && it.name === "form"))
      ? LOGIN
      : own && signOf(document, own, pathname.replace(/(\.\w+|\/)$/, ""), redirected);
  return sign && { kind: sign.kind, what: sign.what, reason: `the site showed ${sign.what}` };
}
