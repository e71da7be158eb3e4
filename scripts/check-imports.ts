import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A folder of `shared/` imports only from the rows above its own. The linter forbids cycles, of types too. */
const ROWS: string[][] = [
  ["ports", "text"],
  ["work", "page", "lexicon"],
  ["fetch", "index"],
  ["alert", "providers", "access"],
  ["rating", "monitor"],
  ["topic"],
  ["crawl", "search", "watch"],
  ["price", "mining", "saved"],
  ["news", "backup", "import", "doctor"],
  ["jobs", "export"],
  ["api"],
  ["adapters"],
];
const IN_BROWSERS = [
  "shared/api/client.ts",
  "shared/import/condense.ts",
  "shared/text/refusal.ts",
  "shared/text/addresses.ts",
  "shared/text/attachment.ts",
];
const IMPORT = /(?:^(?:import|export)( type)?\s[^;]*?from |\bimport\()"([^"]+)"/gm;

const folderOf = (path: string): string => path.split("/")[1] ?? "";
const rowOf = (path: string): number => ROWS.findIndex((row) => row.includes(folderOf(path)));

function fault(file: string, specifier: string, typeOnly: boolean): string | undefined {
  if (specifier.startsWith("@aws-sdk/") && !file.startsWith("shared/adapters/aws/")) {
    return "only adapters/aws imports the AWS SDK";
  }
  const needsNode = specifier.startsWith(".")
    ? !IN_BROWSERS.includes(join(dirname(file), specifier))
    : specifier.startsWith("node:");
  if (IN_BROWSERS.includes(file) && !typeOnly && needsNode)
    return "it runs in a browser, so it imports only types and files that do too";
  if (!specifier.startsWith(".")) return undefined;
  const target = join(dirname(file), specifier);
  if (file.startsWith("web/")) {
    const allowed =
      target.startsWith("web/") || IN_BROWSERS.includes(target) || (typeOnly && target.startsWith("shared/api/"));
    return allowed
      ? undefined
      : "the web app imports only the API's types, and files that are listed as running in browsers";
  }
  if (!file.startsWith("shared/") || target === "package.json") return undefined;
  if (!target.startsWith("shared/")) return "shared/ does not import from an entry point";
  if (rowOf(file) < 0 || rowOf(target) < 0) return "the folder has no row in scripts/check-imports.ts";
  if (folderOf(file) === folderOf(target) || rowOf(target) < rowOf(file)) return undefined;
  return `${folderOf(file)}/ may not import from ${folderOf(target)}/`;
}

const sources = ["shared", "cli", "web", "functions", "infra"]
  .filter(existsSync)
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: "utf8" }).map((path) => join(root, path)))
  .filter((path) => /\.tsx?$/.test(path));

for (const file of sources) {
  if (readFileSync(file, "utf8").includes('{ z } from "zod"')) {
    console.error(`${file}: write import * as z, so that bundles can leave out the parts of zod that are not used`);
    process.exitCode = 1;
  }
  for (const [, typeOnly, specifier] of readFileSync(file, "utf8").matchAll(IMPORT)) {
    const broken = fault(file, specifier!, typeOnly !== undefined);
    if (!broken) continue;
    console.error(`${file} imports ${specifier}: ${broken}`);
    process.exitCode = 1;
  }
}
