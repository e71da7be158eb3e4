import { isBuiltin } from "node:module";
import type { Plugin } from "esbuild";

/** Node finds the named exports of a CommonJS package that `import()` loads, and a split bundle would not. */
export const namedExports: Plugin = {
  name: "named-exports",
  setup({ onResolve, onLoad, initialOptions: { external = [] } }) {
    onResolve({ filter: /^[^.]/ }, ({ kind, importer, path }) => {
      const applies =
        kind === "dynamic-import" && !importer.includes("node_modules") && !external.includes(path) && !isBuiltin(path);
      return applies ? { path, namespace: "named-exports" } : undefined;
    });
    onLoad({ filter: /./, namespace: "named-exports" }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => /^\w+$/.test(name));
      return { contents: `export { ${names.join(", ")} } from "${path}";`, resolveDir: "." };
    });
  },
};
