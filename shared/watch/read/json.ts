import { Refusal } from "../../text/refusal.ts";

type PathStep =
  { kind: "key"; key: string } | { kind: "every" | "descend" } | { kind: "where"; key: string; equals: string };

const STEP =
  /(?<descend>\.(?=\.))|(?<every>\.\*|\[\*?\])|(?:^|\.)(?<key>[^.[\]\s*]+)|\.?\[\s*(?:(?<index>-?\d+)|"(?<double>[^"]*)"|'(?<single>[^']*)'|\??\(?\s*(?:@\.)?(?<where>[^=\s\]]+)\s*==?\s*["']?(?<equals>[^"'\])]*)["']?\s*\)?)\s*\]/y;

/** Parses a path such as `$.quotes[0].price`, `items[*].name` or `items[?(@.id == 'a')].price`. It runs no code. */
export function parsePath(path: string): PathStep[] {
  const text = path.replace(/^\$(?=$|[.[])/, "");
  const steps: PathStep[] = [];
  for (let at = 0; at < text.length; at = STEP.lastIndex) {
    STEP.lastIndex = at;
    const found = STEP.exec(text)?.groups;
    if (!found) throw new Refusal(`a JSON path such as $.items[0].price cannot go on with "${text.slice(at)}"`);
    if (found.descend || found.every) steps.push({ kind: found.every ? "every" : "descend" });
    else if (found.where) steps.push({ kind: "where", key: found.where, equals: found.equals!.trim() });
    else steps.push({ kind: "key", key: (found.key ?? found.index ?? found.double ?? found.single)! });
  }
  return steps;
}

const childrenOf = (node: unknown): unknown[] => (typeof node === "object" && node ? Object.values(node) : []);

function childOf(node: unknown, key: string): unknown {
  if (Array.isArray(node) && /^-\d+$/.test(key)) return node.at(Number(key));
  return typeof node === "object" && node && Object.hasOwn(node, key) ? node[key as keyof object] : undefined;
}

function follow(nodes: unknown[], step: PathStep): unknown[] {
  if (step.kind === "key") return nodes.map((node) => childOf(node, step.key)).filter((child) => child !== undefined);
  if (step.kind === "where")
    return nodes.flatMap(childrenOf).filter((it) => `${childOf(it, step.key)}` === step.equals);
  if (step.kind === "every") return nodes.flatMap(childrenOf);
  const reached = new Set(nodes);
  for (const node of reached) for (const child of childrenOf(node)) if (typeof child === "object") reached.add(child);
  return [...reached];
}

export const selectJson = (root: unknown, path: string): unknown[] => parsePath(path).reduce(follow, [root]);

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
