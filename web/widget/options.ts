import type { Results } from "./ask.ts";

type Hit = Results["hits"][number];

/** Strings become text nodes, so nothing that a page says is ever parsed as HTML. */
export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const made = document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.append(...children);
  return made;
}

/** Two lines of a snippet are shown, so on a phone little may come before the first word found. */
const LEAD = 30;

function marked({ snippet, highlights }: Hit): (Node | string)[] {
  const first = highlights[0]?.[0] ?? 0;
  let copied = first > LEAD ? Math.min(first, snippet.indexOf(" ", first - LEAD) + 1) : 0;
  const parts: (Node | string)[] = copied > 0 ? ["… "] : [];
  for (const [start, end] of highlights) {
    parts.push(snippet.slice(copied, start), element("mark", {}, snippet.slice(start, end)));
    copied = end;
  }
  return [...parts, snippet.slice(copied)];
}

/** A record or a file has no address, and is shown without a link. */
function option(href: string | null, ...children: (Node | string)[]): HTMLAnchorElement {
  const link: Record<string, string> = href && /^https?:/i.test(href) ? { href } : {};
  return element("a", { role: "option", tabindex: "-1", "aria-selected": "false", ...link }, ...children);
}

function hitOption(hit: Hit): HTMLAnchorElement {
  const { title, section, url, language } = hit;
  const line = (name: string, ...text: (Node | string)[]): Node =>
    element("span", { class: name, dir: "auto" }, ...text);
  const made = option(
    section?.url ?? url,
    line("title", title || url || hit.id),
    section?.title && !title.startsWith(section.title) ? line("section", section.title) : "",
    line("snippet", ...marked(hit)),
  );
  if (language) made.lang = language;
  return made;
}

/** One for each hit, and a last that leads to the rest. */
export function optionsOf({ hits, total }: Results, allUrl: string): HTMLAnchorElement[] {
  const rest = total > hits.length ? [option(allUrl, element("span", { class: "title" }, "See all results"))] : [];
  return [...hits.map(hitOption), ...rest].map((made, place) => Object.assign(made, { id: `option-${place}` }));
}

export function countOf({ total, estimated, corrected }: Results, q: string): string {
  if (total === 0) return `No results for “${q}”`;
  const count = `${estimated ? "About " : ""}${total.toLocaleString("en")} ${total === 1 ? "result" : "results"}`;
  // A star says that the last word was taken as unfinished, which is no correction.
  const meant = corrected?.replace(/\*$/, "") ?? q;
  return meant === q ? count : `${count} for “${meant}”`;
}
