import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import { Refusal } from "../../text/refusal.ts";
import type { Tree } from "../document.ts";
import { checkDepth, TreeBuilder } from "./tree-builder.ts";

/** A browser repeats formatting that was left open in each later block, so a few tags can make very many elements. */
const MOST_ADDED = { each: 8, besides: 10_000 };

/**
 * HTML by the standard's rules, which add implied elements and mend misnested ones. They take quadratic time on markup
 * past the limits, which reading it as `written` has refused by now.
 */
function parseAsBrowser(html: string, written: Tree): DefaultTreeAdapterTypes.Document {
  let allowed = written.elements.length * MOST_ADDED.each + MOST_ADDED.besides;
  let depth = 0;
  const onItemPush = (): void => {
    checkDepth(++depth);
    if (--allowed < 0) throw new Refusal("too many formatting elements are left open", "too-large");
  };
  return parse(html, { treeAdapter: { ...defaultTreeAdapter, onItemPush, onItemPop: () => depth-- } });
}

/** The tree on which a selector made in a browser holds. It takes several times as long to build as the written one. */
export function browserTree(html: string, written: Tree): Tree {
  const tree = new TreeBuilder();
  const copy = (parent: DefaultTreeAdapterTypes.ParentNode): void => {
    for (const node of parent.childNodes) {
      if ("value" in node) tree.text(node.value);
      if (!("tagName" in node)) continue;
      const attributes: string[] = [];
      for (const { name, value } of node.attrs) attributes.push(name.toLowerCase(), value);
      tree.open(tree.tagNamed(node.tagName.toLowerCase()), attributes);
      copy(node);
      tree.close();
    }
  };
  copy(parseAsBrowser(html, written));
  return tree.finish();
}
