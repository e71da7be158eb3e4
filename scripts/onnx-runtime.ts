import { cp } from "node:fs/promises";
import { join, sep } from "node:path";

/** Left out of a bundle, since it loads native code from beside itself. */
export const ONNX_RUNTIME = "onnxruntime-node";

/**
 * Puts ONNX Runtime where a bundle in `folder` finds it, with the native code of `targets` such as "linux/arm64".
 * Installed as a package it would bring 290 MB for all systems, and a script that downloads CUDA.
 */
export async function addOnnxRuntime(folder: string, targets: string[]): Promise<void> {
  const isWanted = (path: string): boolean => {
    const target = /\/bin\/[^/]+\/([^/]+\/[^/]+)/.exec(path.replaceAll(sep, "/"))?.[1];
    return !target || targets.includes(target);
  };
  for (const name of [ONNX_RUNTIME, "onnxruntime-common"]) {
    await cp(join("node_modules", name), join(folder, "node_modules", name), { recursive: true, filter: isWanted });
  }
}
