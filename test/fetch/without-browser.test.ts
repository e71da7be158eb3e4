import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { installPaths } from "../../shared/fetch/browser/source.ts";
import { html, serveSite } from "../support/site.ts";
import { collect, crawlToEnd, startVortal, temporaryFolder } from "../support/vortal.ts";
import { watching } from "../watch/support.ts";

const SHELL = '<nav><a href="/about">About</a></nav><div id="root"></div><script src="/app.js"></script>';
const NEEDS_ONE = expect.stringContaining("needs a browser");

function useBrowser(path: string) {
  vi.stubEnv("VORTAL_BROWSER", path);
  onTestFinished(() => void vi.unstubAllEnvs());
}

async function sourceRead(route: string, source: object) {
  const { api } = startVortal();
  return (await collect(api.results(await api.call(route, { body: { sources: [{ id: "it", ...source }] } }))))[0];
}

test("with no browser, a shell says that it needs one, and a crawl still follows its links", async () => {
  useBrowser("/nowhere/chromium");
  const site = await serveSite({ "/": SHELL, "/about": html("About", "The harbour office") });
  const { api } = startVortal();
  expect(await sourceRead("POST /api/read", { kind: "url", url: site.url })).toEqual({ id: "it", error: NEEDS_ONE });
  expect(await crawlToEnd(api, { name: "t", seeds: [site.url] })).toMatchObject({ indexed: 1, failed: 1 });
  expect(await (await watching()).see(SHELL)).toMatchObject({ state: "failing", reason: NEEDS_ONE });
});

test("with no browser, a shop page keeps its name and says why it has no price", async () => {
  useBrowser("/nowhere/chromium");
  const site = await serveSite({ "/": '<h1>Brass bell</h1><button>Add to cart</button><script src="/a.js"></script>' });
  const offer = await sourceRead("POST /api/prices/read", { kind: "url", url: site.url });
  expect(offer).toMatchObject({ name: "Brass bell", amount: null, doubt: NEEDS_ONE });
});

test("no browser starts for a static site, a file, a value that a shell holds, or render: never", async () => {
  const [browser, started] = ["browser", "started"].map((name) => join(temporaryFolder(), name));
  writeFileSync(browser, `#!/bin/sh\ntouch ${started}\n`, { mode: 0o755 });
  useBrowser(browser);
  const counted = (page: string) => `${page}<script src="/count.js"></script>`;
  const site = await serveSite({
    "/": counted(html("Harbour", "Notices", ["/tides"])),
    "/tides": counted(html("Tides", "High water at noon")),
    "/shell": SHELL,
  });
  const { api } = startVortal();
  expect(await crawlToEnd(api, { name: "static", seeds: [site.url] })).toMatchObject({ indexed: 2, failed: 0 });
  await crawlToEnd(api, { name: "never", seeds: [`${site.url}/shell`], crawl: { render: "never" } });
  for (const route of ["POST /api/read", "POST /api/prices/read"])
    await sourceRead(route, { kind: "file", type: "text/html", base64: btoa(SHELL) });
  const { see } = await watching({ values: { version: { css: "meta", attribute: "content" } } });
  expect(await see(`<meta name="version" content="beta">${SHELL}`)).toMatchObject({ state: "ok" });
  expect(existsSync(started)).toBe(false);

  await sourceRead("POST /api/read", { kind: "url", url: `${site.url}/shell` });
  expect(existsSync(started)).toBe(true);
});

test.each([
  [
    "linux",
    { PATH: "/usr/bin:/snap/bin" },
    ["/snap/bin/chromium", "/usr/bin/microsoft-edge", "/opt/google/chrome/chrome"],
  ],
  [
    "darwin",
    { HOME: "/Users/me" },
    [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "/Users/me/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    ],
  ],
  [
    "win32",
    { PROGRAMFILES: "C:\\Program Files", "PROGRAMFILES(X86)": "C:\\Program Files (x86)" },
    [
      "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
      "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
    ],
  ],
])("on %s a browser is looked for where its installer puts it", (system, env, paths) => {
  expect(installPaths(system, env)).toEqual(expect.arrayContaining(paths));
});
