import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

export const NO_BROWSER =
  "browser: true needs Chromium, and there is none where checks run. Install it on PATH, or set VORTAL_BROWSER to its path or to a remote endpoint";

/** The path of a Chromium to start, or the URL of a running one's DevTools endpoint. */
export function browserSource(): { path: string } | { endpoint: string } | undefined {
  const { VORTAL_BROWSER: given, PATH = "" } = process.env;
  if (given && /^(http|ws)s?:\/\//i.test(given)) return { endpoint: given };
  const candidates = given
    ? [given]
    : PATH.split(delimiter).flatMap((folder) => COMMANDS.map((name) => join(folder, name)));
  const path = candidates.find((candidate) => existsSync(candidate));
  return path ? { path } : undefined;
}
