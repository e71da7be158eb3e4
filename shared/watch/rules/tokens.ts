/** A fault in a rule, at an offset in its text. */
export class Mistake extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export interface Token {
  kind: "number" | "word" | "text" | "sign" | "end";
  /** Words in lower case, texts without their quotes, and each sign in one spelling. */
  text: string;
  start: number;
  end: number;
}

const TOKEN =
  /(?<number>\d+(?:\.\d+)?|\.\d+)|(?<word>[\p{L}_][\p{L}\p{M}\p{N}_]*)|(?<text>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”|‘[^’]*’)|(?<sign>[<>=!]=|<>|&&|\|\||[^\s"'“‘])/suy;

const SPELLINGS = new Map(
  Object.entries({
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "<>": "!=",
    "=": "==",
    "−": "-",
    "–": "-",
    "×": "*",
    "÷": "/",
    "&&": "and",
    "||": "or",
    "!": "not",
  }),
);

/** The tokens of `source` from `start` up to `end`, closed by an `end` token. */
export function tokensOf(source: string, start = 0, end = source.length): Token[] {
  const part = source.slice(0, end);
  const tokens: Token[] = [];
  for (let at = start; at < end; ) {
    if (/\s/.test(part[at]!)) {
      at++;
      continue;
    }
    TOKEN.lastIndex = at;
    const found = TOKEN.exec(part);
    if (!found) throw new Mistake("this quote is never closed", at);
    const kind = (["number", "word", "text", "sign"] as const).find((name) => found.groups![name] !== undefined)!;
    const text =
      kind === "text" ? unescaped(found[0].slice(1, -1)) : (SPELLINGS.get(found[0]) ?? found[0].toLowerCase());
    tokens.push({ kind, text, start: at, end: TOKEN.lastIndex });
    at = TOKEN.lastIndex;
  }
  return [...tokens, { kind: "end", text: "", start: end, end }];
}

export const unescaped = (text: string): string => text.replace(/\\(["'\\])/g, "$1");
