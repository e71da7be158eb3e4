import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Step } from "../../ports/platform.ts";
import { normalised } from "../../text/vector.ts";
import { WEIGHTS_FILE } from "./files.ts";

/** A page's title and opening give most of the gain, and time grows with every token. */
const MAX_TOKENS = 128;
/** Spares tokenising what would be cut anyway. */
const MAX_CHARACTERS = MAX_TOKENS * 8;

type Embed = (text: string) => Promise<Float32Array>;

/** The mean of the tokens' vectors, scaled to length 1. */
function meanOf(tokens: Float32Array, dimensions: number): Float32Array {
  const sum = new Float32Array(dimensions);
  for (let start = 0; start < tokens.length; start += dimensions) {
    for (let at = 0; at < dimensions; at++) sum[at]! += tokens[start + at]!;
  }
  return normalised(sum);
}

async function load(folder: string): Promise<Embed> {
  const [{ InferenceSession, Tensor }, { Tokenizer }] = await Promise.all([
    import("onnxruntime-node"),
    import("@huggingface/tokenizers"),
  ]);
  const json = async (file: string): Promise<object> => JSON.parse(await readFile(join(folder, file), "utf8"));
  const tokenizer = new Tokenizer(await json("tokenizer.json"), await json("tokenizer_config.json"));
  const session = await InferenceSession.create(join(folder, WEIGHTS_FILE), { intraOpNumThreads: 1 });
  // One text at a time: a quantised model scales each batch as a whole, so its texts would affect each other.
  return async (text) => {
    const ids: number[] = tokenizer.encode(text.slice(0, MAX_CHARACTERS)).ids;
    // The last token marks the end.
    ids.splice(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
    const values: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
    const inputs = session.inputNames.map((name) => [
      name,
      new Tensor("int64", values[name] ?? ids.map(() => 0), [1, ids.length]),
    ]);
    const { data, dims } = (await session.run(Object.fromEntries(inputs)))[session.outputNames[0]!]!;
    return meanOf(data as Float32Array, dims.at(-1)!);
  };
}

const loaded = new Map<string, Promise<Embed>>();

export const embedStep: Step<{ folder: string; texts: string[] }, Float32Array[]> = {
  name: "model.embed",
  unlimited: true,
  async run({ folder, texts }) {
    if (!loaded.has(folder)) loaded.set(folder, load(folder));
    const embed = await loaded.get(folder)!;
    const vectors: Float32Array[] = [];
    for (const text of texts) vectors.push(await embed(text));
    return vectors;
  },
};
