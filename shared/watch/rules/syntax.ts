export type Comparison = "<" | "<=" | ">" | ">=" | "==" | "!=";
export type Arithmetic = "+" | "-" | "*" | "/";

/** The functions whose one argument names a value. */
export const OF_A_VALUE = ["new", "old", "change", "percent", "drift"] as const;
/** The functions that give some of the page's text. */
export const OF_THE_TEXT = ["text", "added", "removed", "edited", "unseen"] as const;
/** The functions that say whether a value has just passed a level. */
export const OF_A_LEVEL = ["crosses", "rises", "falls"] as const;

/** What `about` asks for: a subject in the user's words, or the name of a topic. */
export interface Subject {
  text: string;
  isTopic: boolean;
}

export const labelOfSubject = ({ text, isTopic }: Subject): string => `${isTopic ? "topic " : ""}"${text}"`;

export type Form =
  | { kind: "number" | "literal"; text: string }
  | { kind: (typeof OF_A_VALUE)[number] | "percent-drift"; name: string }
  | { kind: (typeof OF_THE_TEXT)[number] | "reordered" }
  | { kind: "modified"; name?: string }
  | { kind: (typeof OF_A_LEVEL)[number]; name: string; level: Expression }
  | { kind: "about"; subject: Subject }
  | { kind: "matches"; operand: Expression; pattern: string }
  | { kind: "abs" | "negative" | "not" | "first-number"; operand: Expression }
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
  if (kind === "literal" || OF_THE_TEXT.some((it) => it === kind)) return "text";
  return /^(number|first-number|change|percent|drift|percent-drift|abs|negative|[-+*/])$/.test(kind)
    ? "number"
    : "truth";
}

/** An expression and all within it. */
export function partsOf(node: Expression): Expression[] {
  if ("left" in node) return [node, ...partsOf(node.left), ...partsOf(node.right)];
  const inner = "operand" in node ? node.operand : "level" in node && node.level;
  return inner ? [node, ...partsOf(inner)] : [node];
}

export const expressionsOf = ({ condition, message = [] }: Rule): Expression[] =>
  [condition, ...message].flatMap(partsOf);
