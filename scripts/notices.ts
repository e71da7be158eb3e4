import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of every package that one of `files` belongs to, since those licences must travel with the code. */
export function noticesFor(files: string[]): string {
  const packages = new Set(files.flatMap((file) => /^.*?node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version}\n\n${file ? readFileSync(join(folder, file), "utf8") : license}`;
  });
  return notices.join(`\n${"-".repeat(80)}\n`);
}
