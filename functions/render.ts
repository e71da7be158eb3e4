import { LRUCache } from "lru-cache";
import { BROWSER_SECRET } from "../shared/adapters/aws/deployment.ts";
import { once } from "../shared/adapters/aws/platform.ts";
import { answerDelegated, type RenderRequest } from "../shared/fetch/browser/delegate.ts";
import { renderVisit } from "../shared/fetch/browser/render.ts";
import { findBrowser } from "../shared/fetch/browser/source.ts";
import type { BrowserSource } from "../shared/ports/browser.ts";
import { SECOND } from "../shared/text/duration.ts";
import { lambda } from "./common/lambda.ts";

/** Parameter Store allows few reads a second, and a new endpoint should still take effect soon. */
const ENDPOINT_KEPT_MS = 5 * SECOND;
/** The package also lifts the same-origin rule, which would let one site's script read another's answers. */
const UNSAFE_FLAG = /^--(disable-web-security|allow-running-insecure-content)$/;

/** Unpacks Chromium to /tmp, which takes a few seconds once for each instance. */
const packedChromium = once(async (): Promise<BrowserSource> => {
  const { default: chromium } = await import("@sparticuz/chromium");
  chromium.setGraphicsMode = false;
  return { path: await chromium.executablePath(), args: chromium.args.filter((flag) => !UNSAFE_FLAG.test(flag)) };
});

export const handler = lambda("render", ({ platform: base }) => {
  const secrets = new LRUCache<string, Promise<string | undefined>>({
    max: 1,
    ttl: ENDPOINT_KEPT_MS,
    memoMethod: (name) => base.secrets.get(name),
  });
  async function browser(): Promise<BrowserSource | undefined> {
    const endpoint = await secrets.memo(BROWSER_SECRET);
    if (endpoint) return { endpoint };
    return process.env.VORTAL_BROWSER ? findBrowser() : packedChromium();
  }
  const platform = { ...base, browser };
  return (request: RenderRequest) => answerDelegated(request, (page, visit) => renderVisit(platform, page, visit));
});
