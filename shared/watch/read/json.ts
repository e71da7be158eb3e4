import type { JSONPathQuery, JSONValue } from "json-p3";
import { Refusal, reasonOf } from "../../text/refusal.ts";

/** As deep as a page's elements may nest. */
const MAX_DEPTH = 1000;

const BARE_KEY = /(\.\.|\.|^)([^.[\]\s*]+)/;
const BRACKETS = /(?:(?<!\.)\.)?\[((?:"[^"]*"|'[^']*'|\[[^[\]]*\]|[^[\]"'])*)\]/;
const EQUALITY = /^\??\(?\s*(?:@\.)?([^=\s!<>@()[\]]+)\s*==?\s*("[^"]*"|'[^']*'|[^"')&|]*?)\s*\)?$/;

/** A number names an array's element or an object's key alike. */
const keySelector = (key: string): string =>
  `[${JSON.stringify(key)}${/^(0|-?[1-9]\d{0,14})$/.test(key) ? `,${key}` : ""}]`;

function bracketSelector(inside: string): string {
  const key = /^(?:(-?\d+)|"([^"\\]*)"|'([^'\\]*)')$/.exec(inside);
  if (key) return keySelector(key[1] ?? key[2] ?? key[3]!);
  const [, field, given] = EQUALITY.exec(inside) ?? [];
  if (!field) return `[${inside || "*"}]`;
  const text = given!.replace(/^["']|["']$/g, "");
  const literals = [
    JSON.stringify(text),
    ...(/^(true|false|null|-?(0|[1-9]\d{0,14})(\.\d+)?)$/.test(text) ? [text] : []),
  ];
  const fields = [[field], field.split(".")].map(
    (keys) => `@${keys.map((key) => `[${JSON.stringify(key)}]`).join("")}`,
  );
  return `[?${[...new Set(fields)].flatMap((path) => literals.map((literal) => `${path}==${literal}`)).join("||")}]`;
}

/** RFC 9535, from the shorter forms that people type: no `$`, `a.0`, `last-price`, `[]`, and `[id=5]` for 5 or "5". */
function standardPath(path: string): string {
  const steps = new RegExp(`${BARE_KEY.source}|${BRACKETS.source}`, "g");
  return `$${path
    .replace(/^\$(?=$|[.[])/, "")
    .replace(steps, (_, dots, key, inside) =>
      key ? (dots === ".." ? dots : "") + keySelector(key) : bracketSelector(inside.trim()),
    )}`;
}

/** Throws a `Refusal` for a path that is not valid. A path runs no code. */
export async function compilePath(path: string): Promise<JSONPathQuery> {
  const { JSONPathEnvironment } = await import("json-p3");
  try {
    return new JSONPathEnvironment({ maxRecursionDepth: MAX_DEPTH }).compile(standardPath(path));
  } catch (error) {
    throw new Refusal(
      `"${path}" is not a JSON path such as $.items[0].price: ${reasonOf(error).replace(/ \('.*$/s, "")}`,
    );
  }
}

export const selectJson = async (root: unknown, path: string): Promise<unknown[]> =>
  (await compilePath(path)).query(root as JSONValue).values();

/** Undefined for what is not JSON. Numbers too long for a float become strings, so that no digit is lost. */
export function parseJson(text: string): unknown {
  const keepDigits = (token: string): string => (token[0] !== '"' && token.length > 15 ? `"${token}"` : token);
  try {
    return JSON.parse(
      /[\d.]{16}/.test(text) ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi, keepDigits) : text,
    );
  } catch {
    return undefined;
  }
}

/** A line for each plain value, with its path, so that neither layout nor the order of keys is a change. */
export function jsonLines(node: unknown, path = ""): string[] {
  if (typeof node !== "object" || node === null) return [path ? `${path}: ${JSON.stringify(node)}` : String(node)];
  const entries = Object.entries(node);
  if (entries.length === 0) return [`${path && `${path}: `}${JSON.stringify(node)}`];
  if (Array.isArray(node)) return node.flatMap((child, index) => jsonLines(child, `${path}[${index}]`));
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.flatMap(([key, child]) => jsonLines(child, path ? `${path}.${key}` : key));
}
