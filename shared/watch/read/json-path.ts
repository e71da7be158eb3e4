import { JSONPathEnvironment, type JSONPathQuery } from "json-p3";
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
export function parsePath(path: string): JSONPathQuery {
  try {
    return new JSONPathEnvironment({ maxRecursionDepth: MAX_DEPTH }).compile(standardPath(path));
  } catch (error) {
    throw new Refusal(
      `"${path}" is not a JSON path such as $.items[0].price: ${reasonOf(error).replace(/ \('.*$/s, "")}`,
    );
  }
}
