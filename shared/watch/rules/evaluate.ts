import type { Decimal } from "decimal.js";
import { clip } from "../../text/clip.ts";
import type { Pattern } from "../read/pattern.ts";
import { decimal, firstNumberIn, percentChange, sameValue, type Value } from "../read/value.ts";
import { type Expression, partsOf, type Rule, type Subject, typeOf } from "./syntax.ts";

/** All that a rule may ask about one check. */
export interface Facts {
  /** Without the values that were not found. */
  values: Record<string, Value>;
  old: Record<string, Value>;
  /** The last number that each value had, so that a spell of "n/a" does not lose it. */
  oldNumbers: Record<string, string>;
  /** Each value's number when this rule last alerted, or else when it was first read. */
  marks: Record<string, string>;
  changed: string[];
  modified: boolean;
  reordered: boolean;
  text: string | undefined;
  /** These are undefined where a rule is run on each new item, and there is none. */
  added?: string;
  removed?: string;
  edited?: string;
  unseen?: string;
  about?(subject: Subject): boolean;
  /** Those of the rules, by their source. */
  patterns?: ReadonlyMap<string, Pattern>;
}

export interface Evaluation {
  fired: boolean;
  /** The tests that decided it, each with what it saw. */
  why: string;
  message?: string;
  /** The values that it needed as numbers, and that were none. */
  notNumbers: string[];
}

/** Why an expression has no result. A comparison with `absent` is false; one with `broken` decides nothing. */
class Gap {
  readonly kind: "absent" | "broken";
  readonly reason: string;

  constructor(kind: Gap["kind"], reason: string) {
    this.kind = kind;
    this.reason = reason;
  }
}

const ARITHMETIC = { "+": "plus", "-": "minus", "*": "times", "/": "dividedBy" } as const;
const ORDERS = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1], "==": [0], "!=": [-1, 1] };
/** From how the old number and the new one compare with the level. */
const PASSED = {
  crosses: (old: number, now: number): boolean => old >= 0 !== now >= 0,
  rises: (old: number, now: number): boolean => old <= 0 && now > 0,
  falls: (old: number, now: number): boolean => old >= 0 && now < 0,
};

function both<Operand, Result>(
  left: Operand | Gap,
  right: Operand | Gap,
  combine: (left: Operand, right: Operand) => Result,
): Result | Gap {
  if (left instanceof Gap) return right instanceof Gap && right.kind === "broken" ? right : left;
  return right instanceof Gap ? right : combine(left, right);
}

const folded = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");
const quoted = (text: string): string => `"${clip(text, 60)}"`;
const shown = (number: Decimal): string => number.toDecimalPlaces(number.abs().lt(1) ? 8 : 4).toFixed();

type Tested = [holds: boolean, seen: string] | Gap;

const NO_NEWS = new Gap("broken", "there is nothing new to judge");
const asksOfNews = (node: Expression): boolean =>
  partsOf(node).some(({ kind }) => /^(added|removed|edited|unseen|about)$/.test(kind));

class Evaluator {
  readonly findings: string[] = [];
  readonly notNumbers = new Set<string>();
  readonly #source: string;
  readonly #facts: Facts;
  readonly #shared: Map<Expression, Tested> | undefined;

  constructor(source: string, facts: Facts, shared?: Map<Expression, Tested>) {
    this.#shared = shared;
    this.#source = source;
    this.#facts = facts;
  }

  /** Undefined when a broken value leaves it undecided, which `not` cannot turn into an alert. */
  truth(node: Expression): boolean | undefined {
    if (node.kind === "not") {
      const operand = this.truth(node.operand);
      return operand === undefined ? undefined : !operand;
    }
    if (node.kind === "and" || node.kind === "or") {
      const decisive = node.kind === "or";
      const left = this.truth(node.left);
      if (left === decisive) return decisive;
      const right = this.truth(node.right);
      return right === decisive || left !== undefined ? right : undefined;
    }
    const tested = this.#shared?.get(node) ?? this.#test(node);
    if (this.#shared && !asksOfNews(node)) this.#shared.set(node, tested);
    const [holds, seen] =
      tested instanceof Gap ? [tested.kind === "absent" ? false : undefined, tested.reason] : tested;
    const source = this.#source.slice(node.start, node.end).replace(/^\((.*)\)$/s, "$1");
    this.findings.push(`${source} is ${holds ?? "undecided"}${seen && `: ${seen}`}`);
    return holds;
  }

  display(node: Expression): string {
    if (typeOf(node) === "truth") return this.truth(node) ? "yes" : "no";
    const result = typeOf(node) === "number" ? this.#number(node) : this.#text(node);
    if (result instanceof Gap) return "unknown";
    if (typeof result === "string") return result;
    return shown(this.#source.slice(node.start, node.end).includes("percent") ? result.toDecimalPlaces(2) : result);
  }

  #test(node: Expression): Tested {
    const facts = this.#facts;
    switch (node.kind) {
      case "modified":
        return [node.name === undefined ? facts.modified : facts.changed.includes(node.name), ""];
      case "reordered":
      case "added":
      case "removed":
      case "edited":
      case "unseen":
        return facts[node.kind] === undefined ? NO_NEWS : [Boolean(facts[node.kind]), ""];
      case "about":
        return facts.about ? [facts.about(node.subject), `it is ${quoted(facts.added!.split("\n", 1)[0]!)}`] : NO_NEWS;
      case "matches": {
        const text = this.#text(node.operand);
        return text instanceof Gap ? text : [facts.patterns!.get(node.pattern)!.test(text), `it is ${quoted(text)}`];
      }
      case "contains":
        return both(this.#text(node.left), this.#text(node.right), (text, part) => [
          folded(text).includes(folded(part)),
          `it is ${quoted(text)}`,
        ]);
      case "crosses":
      case "rises":
      case "falls": {
        const level = this.#number(node.level);
        if (level instanceof Gap) return level;
        return both(this.#earlier(node.name, facts.oldNumbers), this.#current(node.name), (old, now) => [
          PASSED[node.kind](old.comparedTo(level), now.comparedTo(level)),
          `it went from ${shown(old)} to ${shown(now)}`,
        ]);
      }
      default:
        return this.#compare(node as Expression & { kind: keyof typeof ORDERS });
    }
  }

  #compare({ kind, left, right }: Expression & { kind: keyof typeof ORDERS }): [boolean, string] | Gap {
    if ((kind !== "==" && kind !== "!=") || typeOf(left) === "number" || typeOf(right) === "number") {
      return both(this.#number(left), this.#number(right), (a, b) => [
        ORDERS[kind].includes(a.comparedTo(b)),
        `${shown(a)} against ${shown(b)}`,
      ]);
    }
    const exact = typeOf(left) === "value" && typeOf(right) === "value";
    return both(this.#value(left), this.#value(right), (a, b) => [
      (exact ? sameValue(a, b) : folded(a.text) === folded(b.text)) === (kind === "=="),
      `${quoted(a.text)} against ${quoted(b.text)}`,
    ]);
  }

  #number(node: Expression): Decimal | Gap {
    const { oldNumbers, marks } = this.#facts;
    switch (node.kind) {
      case "number":
        return decimal(node.text);
      case "new":
        return this.#current(node.name);
      case "old":
        return this.#earlier(node.name, oldNumbers);
      case "change":
      case "percent":
      case "drift":
      case "percent-drift":
        return both(
          this.#earlier(node.name, node.kind.endsWith("drift") ? marks : oldNumbers),
          this.#current(node.name),
          (old, now) => (node.kind.startsWith("percent") ? percentChange(old, now) : now.minus(old)),
        );
      case "first-number": {
        const text = this.#text(node.operand);
        if (text instanceof Gap) return text;
        const number = firstNumberIn(text);
        return number === undefined ? new Gap("absent", `${quoted(text)} has no number`) : decimal(number);
      }
      case "abs":
      case "negative": {
        const operand = this.#number(node.operand);
        if (operand instanceof Gap) return operand;
        return node.kind === "abs" ? operand.abs() : operand.negated();
      }
      default: {
        const { kind, left, right } = node as Expression & { kind: keyof typeof ARITHMETIC };
        const result = both(this.#number(left), this.#number(right), (a, b) => a[ARITHMETIC[kind]](b));
        return result instanceof Gap || !result.isNaN() ? result : new Gap("absent", "the arithmetic has no result");
      }
    }
  }

  #current(name: string): Decimal | Gap {
    const value = this.#facts.values[name];
    if (!value) return new Gap("broken", `${name} was not found`);
    if (value.number !== null) return decimal(value.number);
    this.notNumbers.add(name);
    return new Gap("broken", `${quoted(value.text)} is not a number`);
  }

  #earlier(name: string, numbers: Record<string, string>): Decimal | Gap {
    const number = numbers[name];
    return number === undefined ? new Gap("absent", "there is no old number yet") : decimal(number);
  }

  #value(node: Expression): Value | Gap {
    if (node.kind === "new") return this.#facts.values[node.name] ?? new Gap("broken", `${node.name} was not found`);
    if (node.kind === "old") return this.#facts.old[node.name] ?? new Gap("absent", "there is no old value yet");
    const text = node.kind === "literal" ? node.text : this.#facts[node.kind as "text"];
    if (text !== undefined) return { text, number: null };
    return node.kind === "text" ? new Gap("broken", "the text was not found") : NO_NEWS;
  }

  #text(node: Expression): string | Gap {
    const value = this.#value(node);
    return value instanceof Gap ? value : value.text;
  }
}

/** Runs on many items may have `shared` results of the tests that are the same for all. The message is of what is `told`. */
export function evaluateRule(
  { source, condition, message }: Rule,
  facts: Facts,
  { shared, told = facts }: { shared?: Map<Expression, Tested>; told?: Facts } = {},
): Evaluation {
  const evaluator = new Evaluator(source, facts, shared);
  const fired = evaluator.truth(condition) === true;
  const decided = { fired, why: evaluator.findings.join("; "), notNumbers: [...evaluator.notNumbers] };
  return fired && message
    ? { ...decided, message: message.map((piece) => new Evaluator(source, told).display(piece)).join("") }
    : decided;
}
