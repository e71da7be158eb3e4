import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { modelSourceOf } from "../../shared/adapters/model/files.ts";
import { onnxModel } from "../../shared/adapters/model/onnx-model.ts";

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

/** As much of a platform as pure work needs: steps, run on this thread, and the sentence model. */
export function inlinePlatform() {
  const compute = async (step, input) => step.run(input);
  return { compute, model: onnxModel(modelSourceOf(process.env.VORTAL_MODEL), { compute, log: console.error }) };
}
