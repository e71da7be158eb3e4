import type { Element } from "../element.ts";
import type { Tag } from "../markup/tags.ts";
import { Hint } from "./hints.ts";
import { hintsOfClasses, hintsOfNames } from "./names.ts";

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
const FOOTNOTES = /footnote|citation/;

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
  hints |= hintsOfClasses(classes);
  const hintsOfId = hintsOfNames(id);
  if (hintsOfId && !isSection(tag, classes)) hints |= hintsOfId;
  return role ? hints | hintsOfRole(role) : hints;
}
