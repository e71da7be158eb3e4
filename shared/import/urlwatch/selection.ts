import type { WatchSettings } from "../draft.ts";
import { type Fields, fieldsOf, textOf, textsOf } from "../loose.ts";

type Selection = Pick<WatchSettings, "css" | "xpath"> & { ignore: string[] };

const grouped = (css: string): string => (css.includes(",") ? `:is(${css})` : css);

function cssOf({ selector, value, exclude, skip, maxitems, namespaces }: Fields): Selection {
  const plain = (css: string): string => (namespaces ? css.replace(/\w+\|(?!=)/g, "") : css);
  const css = plain(textOf(selector ?? value));
  const range = (Number(skip) > 0 ? `:gt(${Number(skip) - 1})` : "") + (Number(maxitems) > 0 ? `:lt(${maxitems})` : "");
  return { css: range ? grouped(css) + range : css, ignore: textsOf(exclude).map(plain) };
}

function xpathOf({ path, value, exclude, skip, maxitems, namespaces }: Fields): Selection {
  // The job's prefixes need not be the document's.
  const local = (xpath: string): string =>
    xpath.replace(/"[^"]*"|'[^']*'|([\w-]+):([\w-]+)/g, (found, prefix, name) =>
      prefix && prefix in fieldsOf(namespaces) ? `*[local-name()="${name}"]` : found,
    );
  const whole = local(textOf(path ?? value));
  const from = Number(skip) || 0;
  const tests = [
    from > 0 && `position() > ${from}`,
    Number(maxitems) > 0 && `position() <= ${from + Number(maxitems)}`,
  ];
  const range = tests.filter(Boolean).join(" and ");
  const ignore = textsOf(exclude).map((xpath) => local(/^[/(]/.test(xpath) ? xpath : `//${xpath}`));
  return { xpath: range ? `(${whole})[${range}]` : whole, ignore };
}

/** The part of a page that a filter picks. Undefined for a filter of another kind. */
export function selectionOf({ name, options }: { name: string; options: Fields }): Selection | undefined {
  if (name === "css") return cssOf(options);
  if (name === "xpath") return xpathOf(options);
  const attribute = /^element-by-(id|class|style|tag)$/.exec(name)?.[1];
  if (!attribute) return undefined;
  const wanted = textOf(options[attribute] ?? options.value);
  return { css: attribute === "tag" ? wanted : `[${attribute}=${JSON.stringify(wanted)}]`, ignore: [] };
}

/** A selector that is a name, an id and classes, as a step of an XPath. */
function stepOf(css: string): string | undefined {
  const [, tag, rest = ""] = /^([a-z][\w-]*)?((?:[#.][\w-]+|\[\w+="[^"]*"\])*)$/i.exec(css) ?? [];
  if (!tag && !rest) return undefined;
  const test = (part: string): string => {
    if (part.startsWith("[")) return `[@${part.slice(1)}`;
    return part.startsWith("#")
      ? `[@id="${part.slice(1)}"]`
      : `[contains(concat(" ", @class, " "), " ${part.slice(1)} ")]`;
  };
  return `//${tag ?? "*"}${rest.replace(/\[[^\]]*\]|[#.][\w-]+/g, test)}`;
}

/** What `inner` picks from what `outer` has picked. */
export function narrowed(outer: WatchSettings, inner: Selection, notes: string[]): Selection {
  const ignore = [...textsOf(outer.ignore), ...inner.ignore];
  if (!outer.css && !outer.xpath) return { ...inner, ignore };
  if (outer.css && inner.css) return { css: `${grouped(outer.css)} ${grouped(inner.css)}`, ignore };
  const [first, second] = [outer, inner].map(({ css, xpath }) => xpath ?? stepOf(css!));
  if (first && second && /^\/\/[^|]*$/.test(second)) {
    return {
      css: undefined,
      xpath: `(${first})/descendant-or-self::${second.slice(2).replace(/^(?=@)/, "*/")}`,
      ignore,
    };
  }
  notes.push("Of two selections in a row, only the second is applied.");
  return { css: undefined, xpath: undefined, ...inner, ignore };
}
