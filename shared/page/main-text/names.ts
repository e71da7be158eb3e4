import { Hint } from "./hints.ts";

const WORDS: [number, string][] = [
  [Hint.navigation, "nav navbar navigation navheader navfooter subnav topnav sidenav menu menubar submenu megamenu"],
  [Hint.navigation, "breadcrumb breadcrumbs footer masthead topbar toolbar pagination pager skip cookie cookies"],
  [Hint.navigation, "consent gdpr modal popup dropdown tagline"],
  [Hint.aside, "sidebar aside rail widget header banner copyright"],
  [Hint.ancillary | Hint.related, "related relatedposts recommended recommendations popular trending similar upsell"],
  [Hint.ancillary, "teaser promo cta more"],
  [Hint.ancillary, "subscribe subscription signup login author bio meta tags caption credit"],
  [Hint.ancillary, "gallery slideshow carousel disclaimer print prev next"],
  [Hint.ancillary | Hint.publishing, "share sharing sharedaddy social newsletter outbrain taboola"],
  [Hint.ancillary | Hint.publishing, "ad ads advert advertisement advertising sponsor sponsored"],
  [Hint.ancillary | Hint.publishing | Hint.byline, "byline"],
  [Hint.ancillary | Hint.date, "date dateline timestamp published posted pubdate"],
  [Hint.comments | Hint.publishing, "comment comments commentlist disqus respond replies"],
  [Hint.buying, "addtocart addtobag addtobasket addcart buynow buybox buybutton"],
  [Hint.price, "price prices pricing"],
  [Hint.product, "product pdp sku"],
  [Hint.card, "card cards tile results listing products"],
  [Hint.filter, "filter filters facet facets sort sorting refinement refinements"],
  [Hint.review, "review reviews rating ratings testimonial testimonials"],
  [Hint.description, "description desc details specs specifications features overview faq accordion excerpt intro"],
  [Hint.message, "message answer question reply topic thread discussion forum postbody"],
  [Hint.member, "user username userinfo avatar profile member signature vote votes reactions"],
  [Hint.content, "content body prose rich richtext rte wysiwyg markdown"],
];
const WORD_PAIRS: [number, string][] = [[Hint.buying, "tocart tobag tobasket addcart buynow buybox buybutton"]];

const STORIES = ["article", "entry", "post", "story", "news", "blog"].map((it) => `${it}body ${it}content ${it}text`);
/** The letters of names that mean something else than their words do. */
const WHOLE_NAMES: [number, string][] = [
  [Hint.story | Hint.publishing, STORIES.join(" ")],
  [Hint.post, "article entry hentry post story"],
  [Hint.ancillary, "hidden hide sronly visuallyhidden screenreadertext"],
];
/** A name that starts so tells of the element's state or subject, as "has-sidebar" and "tag-cookies" do. */
const DESCRIBING = "has no with without is not tag category format status type layout";

const LONGEST_NAMES = 400;
const [SPACE, LOWER_CASE, A, Z] = [0x20, 0x20, 0x61, 0x7a];

/** Words are known by a hash of their letters: cutting a page's names into strings took a fifth of its reading. */
const extend = (hash: number, letter: number): number => (Math.imul(hash, 131) + letter) & 0x3fffffff;
const hashOf = (word: string): number => Buffer.from(word).reduce(extend, 0);
const byHash = (rows: [number, string][]): Map<number, number> =>
  new Map(rows.flatMap(([hints, words]) => words.split(" ").map((word) => [hashOf(word), hints])));

const BY_WORD = byHash(WORDS);
const BY_PAIR = byHash(WORD_PAIRS);
const BY_NAME = byHash(WHOLE_NAMES);
const DESCRIBES = new Set(DESCRIBING.split(" ").map(hashOf));

/** Of the name from `start` up to `end`. A word ends at anything but a letter, or where lower case turns to upper. */
function hintsOfName(names: string, start: number, end: number): number {
  let hints = 0;
  let word = 0;
  let pair = 0;
  let name = 0;
  let wasLowerCase = false;
  for (let at = start; at <= end; at++) {
    const code = at < end ? names.charCodeAt(at) : SPACE;
    const letter = code | LOWER_CASE;
    const isLetter = letter >= A && letter <= Z;
    if (word !== 0 && (!isLetter || (wasLowerCase && code !== letter))) {
      if (word === name && at < end && DESCRIBES.has(word)) return 0;
      hints |= (BY_WORD.get(word) ?? 0) | (pair === word ? 0 : (BY_PAIR.get(pair) ?? 0));
      pair = word;
      word = 0;
    }
    wasLowerCase = code === letter;
    if (!isLetter) continue;
    word = extend(word, letter);
    pair = extend(pair, letter);
    name = extend(name, letter);
  }
  return BY_NAME.get(name) ?? hints;
}

/** What the English words in a class attribute or an id suggest. */
export function hintsOfNames(names: string | undefined): number {
  if (!names || names.length > LONGEST_NAMES) return 0;
  let hints = 0;
  for (let start = 0, at = 1; at <= names.length; at++) {
    if (at < names.length && names.charCodeAt(at) > SPACE) continue;
    hints |= hintsOfName(names, start, at);
    start = at + 1;
  }
  return hints;
}

/** The pages of a site repeat their short class attributes, so nearly all are known already. */
const known = new Map<string, number>();
const KNOWN = { most: 5000, longest: 40 };

export function hintsOfClasses(classes: string | undefined): number {
  if (!classes || classes.length > KNOWN.longest) return hintsOfNames(classes);
  let hints = known.get(classes);
  if (hints === undefined) {
    hints = hintsOfNames(classes);
    if (known.size === KNOWN.most) known.clear();
    // A slice would keep its whole page in memory.
    known.set(Buffer.from(classes).toString(), hints);
  }
  return hints;
}
