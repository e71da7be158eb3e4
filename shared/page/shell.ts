import { type OwnContent, ownContentOf } from "./block/own-text.ts";
import { type BlockPage, EMPTY } from "./block-page.ts";
import type { Document } from "./document.ts";
import { type Element, rawText } from "./element.ts";
import { layOut } from "./layout.ts";
import { metadataOf } from "./metadata.ts";

/** On what a step makes of a fetched page: its scripts would have to run for it to say more. */
export interface MayNeedScripts {
  needsScripts?: boolean;
}

/** The name of a meta element that a rendered page carries, so that its stored copy is known for one too. */
export const RENDERED = "vortal-rendered";

/**
 * In characters, apart from menus, headers and footers. Beside an app's empty root there is room for a cookie notice.
 * Any page may have some other empty box, so then there must be less than a sentence.
 */
const MAX_TEXT = { root: 400, box: 60, placeholder: 100 };

const ROOT_NAME = /(^|[-_\s])(app|root|main|content|mount|next|nuxt|gatsby)([-_\s]|$)/i;
/** Not within a qualified name, such as "netscape.javascript". */
const PLACEHOLDER = /(?<!\w\.)(\bloading\b|javascript)|(…|\.\.\.)$|\{\{/i;
const MEDIA = /^(img|i?frame|video|audio|embed|object|input|textarea)$/;

const isProgram = (element: Element): boolean =>
  element.name === "script" && /^$|module|script/i.test(element.attribute("type") ?? "");

export const hasScripts = ({ format, elements }: Document): boolean => format === "html" && elements.some(isProgram);

const isRoot = (element: Element): boolean =>
  ROOT_NAME.test(`${element.name} ${element.attribute("id") ?? ""} ${element.attribute("role") ?? ""}`);

const holds = ({ elements, index, endIndex }: Element, names: RegExp): boolean =>
  elements.slice(index, endIndex).some(({ name }) => names.test(name));

function looksUnfilled(document: Document, own: OwnContent): boolean {
  // A list of links is content, unless it stands in a menu.
  const layout = layOut(document.root, { omit: new Set([...own.frame].filter(({ name }) => name !== "a")) });
  const { length } = layout.text;
  if (length > MAX_TEXT.root) return false;
  const isPlaceholder = (text: string): boolean => text.length <= MAX_TEXT.placeholder && PLACEHOLDER.test(text);
  const boxes = own.elements.filter((element) => {
    const text = layout.textOf(element);
    const isBox = element.tag.kind === "block" || element.name.includes("-");
    return text ? isPlaceholder(text) : isBox && !element.tag.isVoid && !holds(element, MEDIA);
  });
  if (boxes.some(isRoot)) return true;
  if (length > MAX_TEXT.box) return isPlaceholder(layout.text);
  const isMarked = (box: Element): boolean => box.attribute("id") !== undefined || box.name.includes("-");
  const asksForScripts = (it: Element): boolean => it.name === "noscript" && /javascript/i.test(rawText(it));
  if (boxes.some(isMarked) || isPlaceholder(layout.text)) return true;
  // A site's every page may ask for scripts, also a short one that has said all that it has to say.
  const isHeaded = (element: Element): boolean => isRoot(element) && holds(element, /^h1$/);
  const isFilled = layout.blocks.some(({ element }) => element.name !== "h1") && own.elements.some(isHeaded);
  if (!isFilled && document.elements.some(asksForScripts)) return true;
  // Nothing at all, or a picture in an app's root while it loads.
  const isBare = length === 0 && layOut(document.root).text.length <= MAX_TEXT.root;
  return (
    isBare && (!holds(document.root, MEDIA) || own.elements.some((it) => /^(app|root)$/.test(it.attribute("id")!)))
  );
}

/**
 * Whether a document is an empty shell: it has scripts, a place for them to fill, and next to nothing of its own to say.
 * `block` is what `blockPageOf` made of it. A challenge is never a shell, since running it would be a way around it.
 */
export function isShell(document: Document, block: BlockPage | undefined): boolean {
  if (document.format !== "html" || (block && block.what !== EMPTY.what)) return false;
  const own = hasScripts(document) ? ownContentOf(document, MAX_TEXT.root) : undefined;
  return own !== undefined && looksUnfilled(document, own) && !metadataOf(document).refresh;
}
