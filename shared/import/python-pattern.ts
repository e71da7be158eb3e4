import { escapeRegExp } from "../watch/read/select.ts";

/** An escape, a class, the opening of a group, a count or a character. */
const TOKEN = /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?#[^)]*\)|\(\?(?:P<\w+>|<?[=!]|>|[a-zA-Z-]*[:)])|\{\d*,?\d*\}|./gsu;
const WORD = String.raw`\p{L}\p{N}_`;
const SPELLINGS = new Map(Object.entries({ "\\Z": "\\z", "\\w": `[${WORD}]`, "\\W": `[^${WORD}]`, "(?>": "(?:" }));
const TEXT_ENDS = new Map(Object.entries({ "^": "\\A", $: "\\z" }));

const opensGroup = (token: string): boolean => token.startsWith("(") && !token.endsWith(")");
const captures = (token: string): boolean => token === "(" || token.startsWith("(?P<");

/** Python's tokens as RE2 spells them. What RE2 lacks is left as it is, for the check of the watch to name. */
function translate(source: string, given: string, isForLines: boolean): { flags: string; tokens: string[] } {
  const [start = "", inline = ""] = /^\(\?([aiLmsux]+)\)/.exec(source) ?? [];
  const flags = given + inline;
  let isComment = false;
  const tokens = (source.slice(start.length).match(TOKEN) ?? []).flatMap((token, at, all) => {
    if (flags.includes("x")) isComment = token === "#" || (isComment && token !== "\n");
    if (isComment || token.startsWith("(?#") || (flags.includes("x") && /^\s$/.test(token))) return [];
    // A possessive count only saves backtracking, of which RE2 does none.
    if (token === "+" && /^([*+?]|\{.+\})$/.test(all[at - 1] ?? "")) return [];
    if (token.startsWith("[")) return token.replace(/\\./g, (escaped) => (escaped === "\\w" ? WORD : escaped));
    const textEnd = isForLines || flags.includes("m") ? undefined : TEXT_ENDS.get(token);
    return textEnd ?? SPELLINGS.get(token) ?? token.replace(/^\{,(?=\d)/, "{0,");
  });
  return { flags: [..."is"].filter((flag) => flags.includes(flag)).join(""), tokens };
}

/** Takes off a look-behind at the start and a look-ahead at the end, which plain matching can stand in for. */
function withoutLookArounds(tokens: string[]): { before: string; core: string[]; after: string } {
  let depth = 0;
  const starts = tokens.flatMap((token, at) => {
    const isOutermost = depth === 0;
    depth += Number(opensGroup(token)) - Number(token === ")");
    return isOutermost ? [at] : [];
  });
  if (starts.length < 2 || starts.some((at) => tokens[at] === "|")) return { before: "", core: tokens, after: "" };
  const from = tokens[0] === "(?<=" ? starts[1]! : 0;
  const to = tokens[starts.at(-1)!] === "(?=" && tokens.at(-1) === ")" ? starts.at(-1)! : tokens.length;
  const plain = (part: string[]): string => (part.length > 0 ? `(?:${part.slice(1).join("")}` : "");
  return { before: plain(tokens.slice(0, from)), core: tokens.slice(from, to), after: plain(tokens.slice(to)) };
}

/** Scoped, so that several patterns can be joined. */
const flagged = (flags: string, pattern: string): string => (flags ? `(?${flags}:${pattern})` : pattern);

/** A pattern that matches this text, with any white space as Vortal's text has it. */
export const literal = (text: string): string => escapeRegExp(text).replace(/\s+/g, " ");

/** For testing a line or, without `isForLines`, a whole text. */
export function testPattern(source: string, givenFlags = "", isForLines = true): string {
  const { flags, tokens } = translate(source, givenFlags, isForLines);
  const { before, core, after } = withoutLookArounds(tokens);
  return flagged(flags, before + core.join("") + after);
}

/** For `extract`: its groups hold what is `wanted`, or the whole match if it has no such group. */
export function extractPattern(
  source: string,
  givenFlags = "",
  wanted: (number: number, name?: string) => boolean = () => true,
): string {
  const { flags, tokens } = translate(source, givenFlags, false);
  const { before, core, after } = withoutLookArounds(tokens);
  let number = 0;
  const kept = core.map((token) => {
    if (!captures(token)) return token;
    return wanted(++number, token.slice(4, -1)) ? "(" : "(?:";
  });
  return flagged(flags, before + (kept.includes("(") ? kept.join("") : `(${kept.join("")})`) + after);
}

/** A reference to a group in what Python's `re.sub` puts in. */
export const REFERENCE = /\\g<(\w+)>|\\(\d\d?)/g;
const ESCAPES = new Map(Object.entries({ "\\n": "\n", "\\t": "\t", "\\r": "", "\\\\": "\\", $: "$$" }));

/** Python's `re.sub` as a filter. */
export function replacement(source: string, template: string): { replace: string; with: string } {
  const { flags, tokens } = translate(source, "", false);
  const { before, core, after } = withoutLookArounds(tokens);
  const names = core.filter(captures).map((token) => token.slice(4, -1));
  const shift = before ? 1 : 0;
  const text = template.replace(new RegExp(String.raw`${REFERENCE.source}|\\.|\$`, "g"), (found, name, digits) => {
    const group = name ?? digits;
    if (group === undefined) return ESCAPES.get(found) ?? found;
    return group === "0" ? "$&" : `$${(Number(group) || names.indexOf(group) + 1) + shift}`;
  });
  return {
    replace: flagged(flags, (before && `(${before})`) + core.join("") + (after && `(${after})`)),
    with: (before && "$1") + text + (after && `$${names.length + shift + 1}`),
  };
}

/** For a pattern that was written for JSON's own text, since Vortal reads JSON as lines with no quotation marks. */
export const forJson = (pattern: string): string =>
  pattern.replace(TOKEN, (token, at: number) =>
    /^\\?"$/.test(token) && !/[*+?{]/.test(pattern[at + token.length] ?? "") ? '"?' : token,
  );
