import { resolve } from "node:path";
import { build } from "vite";

export async function buildWebApp(outDir: string): Promise<void> {
  // Relative URLs, because API Gateway serves the app under a stage path.
  await build({ root: "web", base: "./", logLevel: "warn", build: { outDir: resolve(outDir), emptyOutDir: true } });
}
