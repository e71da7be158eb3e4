const STEP = /\.?\[(-?\d*:?-?\d*|"[^"]*")\]\??|\.([a-z_]\w*|"[^"]*")\??/giy;
const ENDS = new Map(Object.entries({ first: "[0]", last: "[-1]" }));

/** Splits at a separator that stands outside brackets and quotation marks. */
function split(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:\\.|[^"\\])*"|./gs)) {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (token === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

/** The steps of a path such as `.items[].name`. */
function stepsOf(text: string): string | undefined {
  if (text === ".") return "";
  const steps = [...text.matchAll(STEP)];
  if (!text.startsWith(".") || steps.map(([step]) => step).join("") !== text) return undefined;
  return steps
    .map(([, index, key]) => (key && !key.startsWith('"') ? `.${key}` : `[${key ?? (index || "*")}]`))
    .join("");
}

function selected(path: string, condition: string): string | undefined {
  const tests = condition.split(/\s+(and|or)\s+/).map((test, at) => {
    if (at % 2 === 1) return test === "and" ? "&&" : "||";
    const [, field = test, comparison = "== true"] =
      /^(\S+?)\s*((?:[=!<>]=|[<>])\s*(?:"[^"]*"|-?[\d.]+|true|false|null))$/.exec(test.trim()) ?? [];
    const steps = stepsOf(field);
    return steps === undefined ? undefined : `@${steps} ${comparison}`;
  });
  return path.endsWith("[*]") && tests.every(Boolean) ? `${path.slice(0, -3)}[?${tests.join(" ")}]` : undefined;
}

/** Where one stage of a pipe leads from `path`. Undefined if JSON paths cannot say. */
function follow(path: string, stage: string): string[] | undefined {
  const all = (stages: string[]): string[] | undefined => {
    const found = stages.map((one) => follow(path, one));
    return found.includes(undefined) ? undefined : (found.flat() as string[]);
  };
  const parts = [split(stage, ","), split(stage, "+")].find(({ length }) => length > 1);
  if (parts) return all(parts);
  if (/^".*"$/s.test(stage)) return all([...stage.matchAll(/\\\(([^()]*)\)/g)].map(([, field]) => field!));
  const [, opening, inner = ""] = /^(map\(|select\(|[[({])(.*)[\])}]$/s.exec(stage) ?? [];
  if (opening === "{") return all(split(inner, ",").map((field) => split(field, ":")[1] ?? `.${field}`));
  if (opening && opening !== "select(") {
    const { paths, isWhole } = pathsOfJq(inner, opening === "map(" ? `${path}[*]` : path);
    return isWhole ? paths : undefined;
  }
  const steps = ENDS.get(stage) ?? stepsOf(stage);
  const next = opening ? selected(path, inner) : steps === undefined ? undefined : path + steps;
  return next === undefined ? undefined : [next];
}

/** The JSON paths of what a jq query reads, up to its first stage that computes. The query is never run. */
export function pathsOfJq(query: string, root = "$"): { paths: string[]; isWhole: boolean } {
  let paths = [root];
  for (const stage of split(query, "|")) {
    const next = paths.map((path) => follow(path, stage));
    if (next.includes(undefined) || next.length > 20 || next.flat().length === 0) return { paths, isWhole: false };
    paths = next.flat() as string[];
  }
  return { paths, isWhole: true };
}

/** The paths that stand in for a watch's jq query, with a note if they read more than it does. */
export function pathsFor(query: string, notes: string[], root?: string): string[] {
  const { paths, isWhole } = pathsOfJq(query, root);
  if (!isWhole)
    notes.push(`Its jq query computes more than a JSON path can, so any change at ${paths.join(" or ")} alerts.`);
  return paths;
}
