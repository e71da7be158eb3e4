import type { Element } from "../element.ts";
import type { Tag } from "../markup/tags.ts";

/** What an element's tag, role and names suggest that it is. An element's hints are these bits together. */
export const Hint = {
  /** Menus, footers and controls: never content. */
  navigation: 1 << 0,
  /** Beside the text. A manual keeps its notes there, and a news site everything else. */
  aside: 1 << 1,
  /** What surrounds an article: bylines, captions, sharing, adverts and teasers. */
  ancillary: 1 << 2,
  comments: 1 << 3,
  /** Any of the four above. */
  boilerplate: 0b1111,
  main: 1 << 4,
  /** Named as the body of an article. */
  story: 1 << 5,
  article: 1 << 6,
  headline: 1 << 7,
  date: 1 << 8,
  price: 1 << 9,
  buying: 1 << 10,
  product: 1 << 11,
  /** What publishers put on their pages and manuals do not: sharing, comments and adverts. */
  publishing: 1 << 12,
  byline: 1 << 13,
  code: 1 << 14,
  /** A heading's link to itself, which marks a manual. */
  permalink: 1 << 15,
  hidden: 1 << 16,
  /** Named as one whole story. */
  post: 1 << 17,
  section: 1 << 18,
  subhead: 1 << 19,
  /** One of a listing's entries. */
  card: 1 << 20,
  filter: 1 << 21,
  review: 1 << 22,
  description: 1 << 23,
  /** A thread, or a post in one. */
  message: 1 << 24,
  member: 1 << 25,
  content: 1 << 26,
  quotation: 1 << 27,
  definitions: 1 << 28,
  /** Teasers of other pages. */
  related: 1 << 29,
} as const;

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
const BY_WORD = new Map(WORDS.flatMap(([hint, words]) => words.split(" ").map((word) => [word, hint])));

const BY_TAG = new Map<string, number>(
  Object.entries({
    nav: Hint.navigation,
    footer: Hint.navigation,
    dialog: Hint.navigation,
    select: Hint.navigation,
    button: Hint.navigation,
    label: Hint.ancillary,
    form: Hint.aside,
    aside: Hint.aside,
    header: Hint.aside,
    figcaption: Hint.ancillary,
    time: Hint.date,
    main: Hint.main,
    article: Hint.article,
    section: Hint.section,
    h1: Hint.headline,
    h2: Hint.subhead,
    pre: Hint.code,
    blockquote: Hint.quotation,
    dl: Hint.definitions,
  }),
);

const NAVIGATION_ROLES = /^(navigation|banner|contentinfo|search|menu|menubar|toolbar|dialog|alertdialog)$/;
const STORY = /^(article|entry|post|story|news|blog) ?(body|content|text)$/;
const POST = /^(article|h?entry|post|story) ?$/;
const HIDING_CLASS = /^(hidden|hide|sr only|visually ?hidden|screen reader text)$/;
const BUYING = /add ?(to)? ?(cart|bag|basket)|buy ?(now|box|button)/;
/** Such a class tells of the element's state or subject, as in "has-sidebar" and "tag-cookies". */
const DESCRIBES = /^(has|no|with|without|is|not|tag|category|format|status|type|layout) /;
const FOOTNOTES = /footnote|citation/;

function hintsOfName(name: string): number {
  const phrase = name
    .replace(/([a-z])(?=[A-Z])/g, "$1 ")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ");
  if (DESCRIBES.test(phrase)) return 0;
  if (STORY.test(phrase)) return Hint.story | Hint.publishing;
  if (POST.test(phrase)) return Hint.post;
  if (HIDING_CLASS.test(phrase)) return Hint.ancillary;
  let hints = BUYING.test(phrase) ? Hint.buying : 0;
  for (const word of phrase.split(" ")) hints |= BY_WORD.get(word) ?? 0;
  return hints;
}

/** The pages of a site repeat their class names, so nearly all are known already. */
const known = new Map<string, number>();
const MOST_KNOWN = 20_000;
const LONGEST_NAMES = 400;

function hintsOfNames(names: string | undefined): number {
  if (!names || names.length > LONGEST_NAMES) return 0;
  let hints = known.get(names);
  if (hints === undefined) {
    hints = names.split(/\s+/).reduce((all, name) => all | hintsOfName(name), 0);
    if (known.size === MOST_KNOWN) known.clear();
    // A slice would keep its whole page in memory.
    known.set(Buffer.from(names).toString(), hints);
  }
  return hints;
}

/** A manual makes the id of a section from its heading, which may well be "Comments" or "Cookies". */
function isSection({ name, kind }: Tag, classes = ""): boolean {
  return (
    kind === "heading" ||
    name === "section" ||
    name === "dt" ||
    /^(section|(ref)?sect\d|refentry|chapter|table)$/.test(classes)
  );
}

function hintsOfRole(role: string): number {
  if (role === "main") return Hint.main;
  if (role === "complementary") return Hint.aside;
  return NAVIGATION_ROLES.test(role) ? Hint.navigation : 0;
}

export function hintsOf(element: Element): number {
  const { tag } = element;
  let hints = BY_TAG.get(tag.name) ?? 0;
  if (element.attributes.length === 0 || tag.name === "body") return hints;
  const classes = element.attribute("class");
  const id = element.attribute("id");
  const role = element.attribute("role");
  if (hints === Hint.aside && classes && FOOTNOTES.test(classes)) return 0;
  hints |= hintsOfNames(classes);
  if (id && !isSection(tag, classes)) hints |= hintsOfNames(id);
  return role ? hints | hintsOfRole(role) : hints;
}
