import { ExpressionReader } from "./expressions.ts";
import type { Expression, Form, Rule } from "./syntax.ts";
import { Mistake, type Token, tokensOf, unescaped } from "./tokens.ts";

/** A message as its pieces: what is written, and the expressions in its braces. */
function parseMessage(source: string, quoted: Token, names: string[], uses: Set<Form["kind"]>): Expression[] {
  const offset = quoted.start + 1;
  const pieces = source.slice(offset, quoted.end - 1).matchAll(/\{\{|\}\}|\{([^{}]*)\}|[^{}]+|[{}]/g);
  return [...pieces].map(({ 0: piece, 1: inside, index }): Expression => {
    const place = { start: offset + index, end: offset + index + piece.length };
    if (piece === "{") throw new Mistake('this brace is never closed; write "{{" for the brace itself', place.start);
    if (inside === undefined) return { kind: "literal", text: unescaped(piece.replace(/^([{}])\1$/, "$1")), ...place };
    const reader = new ExpressionReader(source, tokensOf(source, place.start + 1, place.end - 1), names, uses);
    const name = reader.findValue(inside.trim());
    if (name !== undefined) return { kind: "new", name, ...place };
    const expression = reader.expression();
    if (expression.kind === "number") throw new Mistake(`the watch has no group "${inside}"`, expression.start);
    if (reader.peek().kind !== "end") throw reader.unexpected('"}"');
    return expression;
  });
}

/** A rule that may be what was meant by words such as "alert above 2.0". */
function exampleLike(source: string, names: string[]): string {
  const name = names.find((it) => /\p{L}/u.test(it) && source.toLowerCase().includes(it.toLowerCase())) ?? names.at(-1);
  const level = /-?\d+(?:\.\d+)?(?!.*\d)/.exec(source)?.[0];
  if (name === undefined && level === undefined) return 'if (added("in stock")) notify()';
  const value = name === undefined ? "price" : /^[\p{L}\p{N}_]+$/u.test(name) ? name : JSON.stringify(name);
  const test = source.includes("%")
    ? `abs(percent(${value})) > ${level ?? 5}`
    : level === undefined
      ? `modified(${value})`
      : `${/<|\b(below|under|less|falls?|drops?)\b/i.test(source) ? "falls" : "rises"}(${value}, ${level})`;
  return `if (${test}) notify()${name === undefined ? ", where price is one of the watch's values" : ""}`;
}

/**
 * Parses `[LABEL:] if CONDITION [then] ACTION...` for a watch whose values have these `names`.
 * Throws a `Mistake` at the first fault.
 */
export function parseRule(source: string, names: string[]): Rule {
  const uses = new Set<Form["kind"]>();
  const label = /^[\p{L}\p{N}_ -]+:/u.exec(source)?.[0] ?? "";
  if (!/^\s*if\b/i.test(source.slice(label.length)))
    throw new Mistake(`a rule begins with "if", for example: ${exampleLike(source, names)}`, label.length);
  const reader = new ExpressionReader(source, tokensOf(source, label.length), names, uses);
  reader.expect("if");
  const rule: Rule = { source, condition: reader.condition(), downloads: false, uses };
  reader.takes("then");
  do {
    const action = reader.takes("notify", "download");
    if (!action) throw reader.unexpected("notify() or download()");
    reader.expect("(");
    if (action.text === "download") rule.downloads = true;
    else if (rule.message) throw new Mistake("a rule notifies once", action.start);
    else rule.message = reader.peek().kind === "text" ? parseMessage(source, reader.next(), names, uses) : [];
    reader.expect(")");
    reader.takes(";", ",", "and");
  } while (reader.peek().kind !== "end");
  return rule;
}
