import { type Expression, type Form, OF_A_LEVEL, OF_A_VALUE, OF_THE_TEXT, type Type, typeOf } from "./syntax.ts";
import { Mistake, type Token } from "./tokens.ts";

/** From the loosest to the tightest. `not` binds just above `and`. */
const LEVELS = [
  ["or"],
  ["and"],
  ["<", "<=", ">", ">=", "==", "!=", "contains", "matches"],
  ["+", "-"],
  ["*", "/"],
] as const;
const COMPARING = 2;
const MAX_NESTING = 50;
const MAX_SUBJECT_WORDS = 30;
const FUNCTIONS = [
  ...OF_A_VALUE,
  ...OF_THE_TEXT,
  ...OF_A_LEVEL,
  ..."modified reordered about contains matches number abs".split(" "),
];
const WANTED = { number: "a number", text: "a text", truth: "a condition, such as a comparison," };

const among = <Word extends string>(words: readonly Word[], text: string): text is Word => words.includes(text as Word);

/** Reads expressions from a rule's tokens, checking their types and the names of their values as it goes. */
export class ExpressionReader {
  readonly #source: string;
  readonly #tokens: Token[];
  readonly #names: string[];
  readonly #uses: Set<Form["kind"]>;
  #at = 0;
  #nesting = 0;

  constructor(source: string, tokens: Token[], names: string[], uses: Set<Form["kind"]>) {
    this.#source = source;
    this.#tokens = tokens;
    this.#names = names;
    this.#uses = uses;
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.#at + ahead] ?? this.#tokens.at(-1)!;
  }

  next(): Token {
    const token = this.peek();
    if (token.kind !== "end") this.#at++;
    return token;
  }

  /** Passes the next token if it is one of these words or signs. */
  takes(...texts: readonly string[]): Token | undefined {
    return this.peek().kind !== "text" && texts.includes(this.peek().text) ? this.next() : undefined;
  }

  expect(text: string): void {
    if (!this.takes(text)) throw this.unexpected(`"${text}"`);
  }

  unexpected(wanted: string): Mistake {
    const { kind, start, end } = this.peek();
    const found = kind === "end" ? "the end" : `"${this.#source.slice(start, end)}"`;
    return new Mistake(`expected ${wanted}, but found ${found}`, start);
  }

  condition(): Expression {
    return this.#typed(this.expression(), "truth");
  }

  expression(level = 0): Expression {
    const operators = LEVELS[level];
    if (!operators) return this.#nested(() => this.#operand());
    const { start } = this.peek();
    if (level === COMPARING && this.takes("not")) {
      const operand = this.#nested(() => this.expression(level));
      return this.#made(start, { kind: "not", operand: this.#typed(operand, "truth") });
    }
    let left = this.expression(level + 1);
    for (let token = this.takes(...operators); token; token = this.takes(...operators)) {
      const kind = token.text as (typeof operators)[number];
      if (kind === "matches") {
        left = this.#made(start, this.#matches(left));
        continue;
      }
      const right = this.expression(level + 1);
      const type = level < COMPARING ? "truth" : operandType(kind, left, right);
      left = this.#made(start, { kind, left: this.#typed(left, type), right: this.#typed(right, type) });
    }
    return left;
  }

  /** The value that `written` names, in any letter case. */
  findValue(written: string): string | undefined {
    const names = this.#names;
    return names.includes(written) ? written : names.find((name) => name.toLowerCase() === written.toLowerCase());
  }

  #operand(): Expression {
    const token = this.peek();
    const { start, text } = token;
    if (this.takes("(")) {
      const inner = this.expression();
      this.expect(")");
      return this.#made(start, inner);
    }
    if (this.takes("-")) {
      const operand = this.#nested(() => this.#operand());
      return this.#made(start, { kind: "negative", operand: this.#typed(operand, "number") });
    }
    if (token.kind === "sign" || token.kind === "end") throw this.unexpected("a number, a text or a value");
    this.next();
    if (token.kind === "text") return this.#made(start, { kind: "literal", text });
    if (token.kind === "number") return this.#made(start, this.#number(token));
    if (this.takes("(")) {
      const call = this.#call(token);
      this.expect(")");
      return this.#made(start, call);
    }
    if (among(OF_THE_TEXT, text) && !this.findValue(text)) return this.#made(start, { kind: text });
    return this.#made(start, { kind: "new", name: this.#value(this.#source.slice(start, token.end), start) });
  }

  #number({ text, start, end }: Token): Form {
    if (/^,\d{3}\b/.test(this.#source.slice(end, end + 5))) {
      throw new Mistake("write numbers with no separators, and a point for decimals: 1250.5", start);
    }
    if (this.takes("%") && !this.#uses.has("percent") && !this.#uses.has("percent-drift")) {
      throw new Mistake('leave out the "%", or compare a change with percent(NAME) or percent(drift(NAME))', end);
    }
    return { kind: "number", text };
  }

  #call({ text: kind, start }: Token): Form {
    const bare = this.peek().text === ")" && this.peek().kind === "sign";
    if (kind === "percent" && this.peek().text === "drift" && this.peek(1).text === "(") {
      return { kind: "percent-drift", name: this.#wrappedName() };
    }
    if (among(OF_A_VALUE, kind)) return { kind, name: this.#name() };
    if (kind === "modified") return { kind, name: bare ? undefined : this.#name() };
    if (kind === "reordered" || (among(OF_THE_TEXT, kind) && bare)) return { kind };
    if (kind === "abs") return { kind, operand: this.#typed(this.expression(), "number") };
    if (kind === "number") return { kind: "first-number", operand: this.#typed(this.expression(), "text") };
    if (kind === "about") return this.#about();
    if (kind === "matches") {
      if (this.peek().kind === "text" && this.peek(1).text === ")")
        return this.#matches(this.#made(start, { kind: "text" }));
      const text = this.expression();
      this.expect(",");
      return this.#matches(text);
    }
    if (among(OF_A_LEVEL, kind)) {
      const name = this.#name();
      this.expect(",");
      return { kind, name, level: this.#typed(this.expression(), "number") };
    }
    if (kind !== "contains" && !among(OF_THE_TEXT, kind)) {
      throw new Mistake(`there is no function "${kind}"; the functions are ${FUNCTIONS.join(", ")}`, start);
    }
    const first = this.#typed(this.expression(), "text");
    if (kind === "contains" && this.takes(","))
      return { kind, left: first, right: this.#typed(this.expression(), "text") };
    return { kind: "contains", left: this.#made(start, { kind: kind === "contains" ? "text" : kind }), right: first };
  }

  #matches(text: Expression): Form {
    const operand = this.#typed(text, "text");
    if (this.peek().kind !== "text") throw this.unexpected("a pattern in quotation marks");
    // As it is written, since a backslash is the pattern's own.
    const { start, end } = this.next();
    return { kind: "matches", operand, pattern: this.#source.slice(start + 1, end - 1) };
  }

  #about(): Form {
    const isTopic = this.takes("topic") !== undefined;
    if (isTopic) this.takes(":");
    if (this.peek().kind !== "text" || !/[\p{L}\p{N}]/u.test(this.peek().text))
      throw this.unexpected('a subject in quotation marks, as in about("port strikes") or about(topic "shipping")');
    if (this.peek().text.split(/[^\p{L}\p{N}]+/u).length > MAX_SUBJECT_WORDS)
      throw new Mistake(`a subject takes at most ${MAX_SUBJECT_WORDS} words`, this.peek().start);
    return { kind: "about", subject: { text: this.next().text.trim(), isTopic } };
  }

  /** An argument that names a value. It needs no quotes, even with spaces or dashes in it. */
  #name(): string {
    const first = this.peek();
    if (first.kind === "text") return this.#value(this.next().text, first.start);
    if (first.text === "new" && this.peek(1).text === "(") return this.#nested(() => this.#wrappedName());
    let end = first.start;
    while (!["", ",", ")", "(", "<", ">"].includes(this.peek().text)) end = this.next().end;
    if (end === first.start) throw this.unexpected("the name of a value, or the number of a group");
    return this.#value(this.#source.slice(first.start, end), first.start);
  }

  #wrappedName(): string {
    this.#at += 2;
    const name = this.#name();
    this.expect(")");
    return name;
  }

  #value(written: string, start: number): string {
    const name = this.findValue(written);
    if (name !== undefined) return name;
    const known = this.#names.length > 0 ? `it has ${this.#names.join(", ")}` : "add a pattern or values";
    throw new Mistake(`the watch has no ${/^\d+$/.test(written) ? "group" : "value"} "${written}"; ${known}`, start);
  }

  #typed(expression: Expression, wanted: Type): Expression {
    const { kind, start, end } = expression;
    const type = typeOf(expression);
    const fits =
      wanted === "truth"
        ? type === "truth" || (kind !== "text" && among(OF_THE_TEXT, kind))
        : type === wanted || type === "value";
    if (fits || wanted === "value") return expression;
    throw new Mistake(`expected ${WANTED[wanted]} in place of ${this.#source.slice(start, end)}`, start);
  }

  #nested<T>(read: () => T): T {
    if (++this.#nesting > MAX_NESTING) throw new Mistake(`nested more than ${MAX_NESTING} deep`, this.peek().start);
    const result = read();
    this.#nesting--;
    return result;
  }

  #made(start: number, form: Form): Expression {
    this.#uses.add(form.kind);
    return { ...form, start, end: this.#tokens[this.#at - 1]!.end };
  }
}

function operandType(operator: string, left: Expression, right: Expression): Type {
  if (operator === "contains") return "text";
  if (operator !== "==" && operator !== "!=") return "number";
  const types = [typeOf(left), typeOf(right)];
  if (types.every((type) => type === "value")) return "value";
  return types.includes("text") ? "text" : "number";
}
