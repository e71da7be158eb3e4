import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

export interface Figure {
  label: string;
  value: number;
  /** Whose it is and what it is, such as "Xapian 0.363". */
  baseline?: string;
  target?: string;
}

/** The default export of each `NAME.eval.ts`. */
export type Evaluation = (dataFolder: string) => Promise<Figure[]>;

export function readJsonLines(path: string) {
  const bytes = readFileSync(path);
  const text = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
