import { existsSync } from "node:fs";
import { posix, win32 } from "node:path";
import type { BrowserSource } from "../../ports/browser.ts";
import type { Platform } from "../../ports/platform.ts";

export const NO_BROWSER =
  "the page needs a browser to run its scripts, and there is none where pages are fetched. Install Chrome, Chromium or Edge, or set VORTAL_BROWSER to its path or to a DevTools endpoint";

const COMMANDS = [
  ...["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"],
  ...["microsoft-edge", "microsoft-edge-stable"],
];
const LINUX_PATHS = ["/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PATHS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

/** Where the installers of Chrome, Chromium and Edge put them, in the order in which they are tried. */
export function installPaths(system: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  if (system === "win32") {
    const folders = [env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]].flatMap((folder) => folder ?? []);
    return WINDOWS_PATHS.flatMap((path) => folders.map((folder) => win32.join(folder, path)));
  }
  const folders = env.PATH?.split(":").filter(Boolean) ?? [];
  const commands = folders.flatMap((folder) => COMMANDS.map((name) => posix.join(folder, name)));
  if (system !== "darwin") return [...commands, ...LINUX_PATHS];
  const apps = MAC_APPS.flatMap((app) =>
    ["", env.HOME ?? ""].map((home) => `${home}/Applications/${app}.app/Contents/MacOS/${app}`),
  );
  return [...apps, ...commands];
}

export const isEndpoint = (text: string): boolean => /^(http|ws)s?:\/\//i.test(text);

/** The one that VORTAL_BROWSER names, or else one that is installed. */
export function findBrowser(): BrowserSource | undefined {
  const given = process.env.VORTAL_BROWSER;
  if (given && isEndpoint(given)) return { endpoint: given };
  const path = (given ? [given] : installPaths(process.platform, process.env)).find((each) => existsSync(each));
  return path ? { path } : undefined;
}

export const browserOf = async ({ browser }: Platform): Promise<BrowserSource | undefined> =>
  browser ? browser() : findBrowser();
