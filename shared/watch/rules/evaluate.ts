import type { Decimal } from "decimal.js";
import { clip } from "../../text/clip.ts";
import { decimal, percentChange, sameValue, type Value } from "../read/value.ts";
import { type Expression, type Rule, typeOf } from "./syntax.ts";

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
  added: string;
  removed: string;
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

class Evaluator {
  readonly findings: string[] = [];
  readonly notNumbers = new Set<string>();
  readonly #source: string;
  readonly #facts: Facts;

  constructor(source: string, facts: Facts) {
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
    const tested = this.#test(node);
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

  #test(node: Expression): [holds: boolean, seen: string] | Gap {
    const facts = this.#facts;
    switch (node.kind) {
      case "modified":
        return [node.name === undefined ? facts.modified : facts.changed.includes(node.name), ""];
      case "reordered":
      case "added":
      case "removed":
        return [Boolean(facts[node.kind]), ""];
      case "contains":
        return both(this.#text(node.left), this.#text(node.right), (text, part) => [
          folded(text).includes(folded(part)),
          `it is ${quoted(text)}`,
        ]);
      case "crosses": {
        const level = this.#number(node.level);
        if (level instanceof Gap) return level;
        return both(this.#earlier(node.name, facts.oldNumbers), this.#current(node.name), (old, now) => [
          old.gte(level) !== now.gte(level),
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
    return text === undefined ? new Gap("broken", "the text was not found") : { text, number: null };
  }

  #text(node: Expression): string | Gap {
    const value = this.#value(node);
    return value instanceof Gap ? value : value.text;
  }
}

export function evaluateRule({ source, condition, message }: Rule, facts: Facts): Evaluation {
  const evaluator = new Evaluator(source, facts);
  const fired = evaluator.truth(condition) === true;
  const decided = { fired, why: evaluator.findings.join("; "), notNumbers: [...evaluator.notNumbers] };
  return fired && message
    ? { ...decided, message: message.map((piece) => evaluator.display(piece)).join("") }
    : decided;
}
