import { appendFile, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { build } from "vite";

const LICENCES = "licences.md";
/** The build lists the licences of scripts alone. */
const TYPEFACES = ["@fontsource-variable/inter", "@fontsource-variable/source-serif-4"];

/** Older targets rewrite light-dark() in a way that ignores the theme that was chosen. */
const CSS_TARGET = ["chrome123", "firefox121", "safari17.5"];

/** One classic script with its styles inside, since other sites load it by a fixed name. */
async function buildWidget(outDir: string): Promise<void> {
  await build({
    root: "web/widget",
    logLevel: "warn",
    build: {
      outDir: resolve(outDir),
      emptyOutDir: false,
      lib: { entry: "main.ts", formats: ["iife"], name: "vortal", fileName: () => "widget.js" },
      rolldownOptions: { checks: { bundlerTimings: false } },
      cssTarget: CSS_TARGET,
    },
  });
}

/** Compressed once here, so that a server or a Lambda only reads files. */
async function compress(file: string): Promise<void> {
  const content = await readFile(file);
  await writeFile(`${file}.br`, await promisify(brotliCompress)(content));
  await writeFile(`${file}.gz`, await promisify(gzip)(content, { level: 9 }));
}

export async function buildWebApp(outDir: string): Promise<void> {
  await build({
    root: "web",
    // Relative URLs, because API Gateway serves the app under a stage path.
    base: "./",
    logLevel: "warn",
    build: {
      outDir: resolve(outDir),
      emptyOutDir: true,
      // The content security policy allows no data: URLs.
      assetsInlineLimit: 0,
      cssCodeSplit: false,
      rolldownOptions: { checks: { bundlerTimings: false } },
      modulePreload: { polyfill: false },
      license: { fileName: LICENCES },
      cssTarget: CSS_TARGET,
    },
  });
  await buildWidget(outDir);
  for (const typeface of TYPEFACES) {
    const licence = await readFile(`node_modules/${typeface}/LICENSE`, "utf8");
    await appendFile(join(outDir, LICENCES), `\n## ${typeface} (OFL-1.1)\n\n${licence}`);
  }
  const files = await readdir(outDir, { recursive: true });
  await Promise.all(files.filter((file) => /\.(js|css)$/.test(file)).map((file) => compress(join(outDir, file))));
}
