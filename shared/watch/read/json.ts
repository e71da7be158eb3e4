import type { JSONPathQuery, JSONValue } from "json-p3";

export type Fields = Record<string, unknown>;

/** An object or an array. */
export const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

export const isFields = (value: unknown): value is Fields => isObject(value) && !Array.isArray(value);

/** Loaded on first use, since few watches have a path. */
export const compilePath = async (path: string): Promise<JSONPathQuery> =>
  (await import("./json-path.ts")).parsePath(path);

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
  if (!isObject(node)) return [path ? `${path}: ${JSON.stringify(node)}` : String(node)];
  const entries = Object.entries(node);
  if (entries.length === 0) return [`${path && `${path}: `}${JSON.stringify(node)}`];
  if (Array.isArray(node)) return node.flatMap((child, index) => jsonLines(child, `${path}[${index}]`));
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.flatMap(([key, child]) => jsonLines(child, path ? `${path}.${key}` : key));
}
