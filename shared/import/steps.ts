import type { Step } from "../ports/platform.ts";
import type { Steps } from "../work/handlers.ts";
import type { Contents } from "./read.ts";

export const readStep: Step<Uint8Array, Contents> = {
  name: "import.read",
  run: async (bytes) => (await import("./read.ts")).readImport(bytes),
};

export const steps: Steps = [readStep];
