export type Comparison = "<" | "<=" | ">" | ">=" | "==" | "!=";
export type Arithmetic = "+" | "-" | "*" | "/";

/** The functions whose one argument names a value. */
export const OF_A_VALUE = ["new", "old", "change", "percent", "drift"] as const;
/** The functions that give some of the page's text. */
export const OF_THE_TEXT = ["text", "added", "removed"] as const;

export type Form =
  | { kind: "number" | "literal"; text: string }
  | { kind: (typeof OF_A_VALUE)[number] | "percent-drift"; name: string }
  | { kind: (typeof OF_THE_TEXT)[number] | "reordered" }
  | { kind: "modified"; name?: string }
  | { kind: "crosses"; name: string; level: Expression }
  | { kind: "abs" | "negative" | "not"; operand: Expression }
  | { kind: Comparison | Arithmetic | "and" | "or" | "contains"; left: Expression; right: Expression };

/** `start` and `end` are offsets in the rule's text. */
export type Expression = Form & { start: number; end: number };

export interface Rule {
  /** As written. */
  source: string;
  condition: Expression;
  /** Present if the rule notifies. Empty asks for the standard message. */
  message?: Expression[];
  downloads: boolean;
  /** Every kind of expression that it holds. */
  uses: Set<Form["kind"]>;
}

/** A watched value is a number or a text, whichever its place in the rule needs. */
export type Type = "number" | "text" | "value" | "truth";

export function typeOf({ kind }: Form): Type {
  if (kind === "new" || kind === "old") return "value";
  if (kind === "literal" || kind === "text" || kind === "added" || kind === "removed") return "text";
  return /^(number|change|percent|drift|percent-drift|abs|negative|[-+*/])$/.test(kind) ? "number" : "truth";
}
