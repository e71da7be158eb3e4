import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Refusal } from "../../text/refusal.ts";

export const WEIGHTS_FILE = "onnx/model_quantized.onnx";
export const MODEL_FILES = ["tokenizer.json", "tokenizer_config.json", WEIGHTS_FILE];

/** A model on the Hugging Face hub. */
export interface HubModel {
  name: string;
  revision: string;
  /** SHA-256, by file. */
  checksums?: Record<string, string>;
}

export const DEFAULT_MODEL: HubModel = {
  name: "Xenova/all-MiniLM-L6-v2",
  revision: "751bff37182d3f1213fa05d7196b954e230abad9",
  checksums: {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "tokenizer_config.json": "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
    [WEIGHTS_FILE]: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  },
};

/** Where a model's files are, or will be once they are downloaded from `hub`. */
export interface ModelSource {
  folder: string;
  hub?: HubModel;
}

export const missingFiles = (folder: string): string[] => MODEL_FILES.filter((file) => !existsSync(join(folder, file)));

/** Reads the value of `--model`: a folder, a name on the hub, or "none". Throws a `Refusal` for anything else. */
export function modelSourceOf(given = DEFAULT_MODEL.name): ModelSource | undefined {
  if (given.toLowerCase() === "none") return undefined;
  if (statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    const missing = missingFiles(given);
    if (missing.length > 0) throw new Refusal(`--model: the folder ${given} lacks ${missing.join(" and ")}.`);
    return { folder: resolve(given) };
  }
  if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(given)) {
    throw new Refusal(`--model takes a folder, a name such as ${DEFAULT_MODEL.name}, or none. "${given}" is neither.`);
  }
  const hub = given === DEFAULT_MODEL.name ? DEFAULT_MODEL : { name: given, revision: "main" };
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return { folder: join(cache, "vortal", "models", hub.name, hub.revision), hub };
}
