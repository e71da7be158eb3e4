import { type Element, rawText } from "../element.ts";

const VISIBILITY = /(?<![\w-])(display|visibility)\s*:\s*([\w-]+)(\s*!important)?/gi;
const CLASS_OR_ID = /[.#](?:[\w-]|\\.)+/g;
const ONE_CLASS_OR_ID = /^[.#](?:[\w-]|\\.)+$/;
/** React sends the late parts of a page so, and a script then moves them into place. */
const STREAMED_ID = /^S:[\da-f]+$/;

/** Of two rules for an element, the one with the higher rank holds. */
interface Rule {
  hides: boolean;
  rank: number;
}
const RANK = { id: 2 ** 30, uncertain: 2 ** 31, inline: 2 ** 32, important: 2 ** 33 };

function ruleOf(declarations: string, rank: number): Rule | undefined {
  const last = new Map<string, string>();
  for (const [, property, value, important] of declarations.matchAll(VISIBILITY)) {
    last.set(property!.toLowerCase(), value!.toLowerCase());
    if (important) rank = (rank % RANK.important) + RANK.important;
  }
  const hides = last.get("display") === "none" || last.get("visibility") === "hidden";
  return last.size > 0 ? { hides, rank } : undefined;
}

const stronger = (a: Rule | undefined, b: Rule | undefined): Rule | undefined =>
  a && b && a.rank > b.rank ? a : (b ?? a);

/**
 * By ".class" or "#id". Only a rule for one of those alone, under no condition, hides. Any other rule that might show
 * an element is taken to, so that doubt loses no text.
 */
function styleRules(css: string): Map<string, Rule> {
  const rules = new Map<string, Rule>();
  const selectors: string[] = [];
  let order = 0;
  for (const [, text, brace] of css.replace(/\/\*.*?(\*\/|$)/gs, "").matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{") selectors.push(text!.slice(text!.lastIndexOf(";") + 1));
    const list = brace === "}" && selectors.pop();
    const rule = list && ruleOf(text!, order++);
    if (!rule) continue;
    for (const selector of list.split(",").map((it) => it.trim())) {
      const isCertain = selectors.length === 0 && ONE_CLASS_OR_ID.test(selector);
      if (rule.hides && !isCertain) continue;
      const rank = rule.rank + (!isCertain ? RANK.uncertain : selector.startsWith("#") ? RANK.id : 0);
      const subject = selector.split(/[\s>+~]/).at(-1)!;
      for (const escaped of subject.match(CLASS_OR_ID) ?? []) {
        const name = escaped.replaceAll("\\", "");
        rules.set(name, stronger(rules.get(name), { ...rule, rank })!);
      }
    }
  }
  return rules;
}

function isHidden(element: Element, rules: Map<string, Rule> | undefined): boolean {
  const style = element.attribute("style");
  let rule = style ? ruleOf(style, RANK.inline) : undefined;
  if (rule && !rule.hides) return false;
  if (rules) {
    rule = stronger(rule, rules.get(`#${element.attribute("id")}`));
    for (const name of element.attribute("class")?.split(/\s+/) ?? []) rule = stronger(rule, rules.get(`.${name}`));
  }
  const hidden = element.attribute("hidden");
  if (rule?.hides || hidden === undefined) return rule?.hides ?? false;
  return hidden !== "until-found" && !STREAMED_ID.test(element.attribute("id") ?? "");
}

const isScreenStyle = (element: Element): boolean =>
  element.name === "style" &&
  element.parent!.tag.kind !== "unseen" &&
  /^(all|screen|)$/i.test(element.attribute("media") ?? "");

/** Sets `hidden` on each element. A page that hides all of itself does so only until its scripts have run. */
export function markHidden(elements: Element[]): void {
  const rules = styleRules(elements.filter(isScreenStyle).map(rawText).join("\n"));
  const hiding = [...rules.values()].some(({ hides }) => hides) ? rules : undefined;
  for (const element of elements) {
    if (element.attributes.length === 0 || element.name === "html" || element.name === "body") continue;
    element.hidden = isHidden(element, hiding);
  }
}
