import robotsParserModule from "robots-parser";
import { SECOND } from "../text/duration.ts";
import { PRODUCT_TOKEN } from "./transport.ts";

// The package's types declare a default export that its CommonJS module is itself.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

/** RFC 9309 asks for at least this much to be read. */
export const MAX_ROBOTS_BYTES = 500 * 1024;
/** A Crawl-delay past this would stop a crawl rather than slow it. */
const MAX_CRAWL_DELAY_MS = 3600 * SECOND;

export interface RobotsRules {
  allows(url: URL): boolean;
  delayMs: number;
  sitemaps: string[];
}

/** Where the library strays from RFC 9309, the file is brought to what the RFC would read in it. */
function asTheRfcReads(text: string): string {
  return text
    .replace(/^[\ufeff\ufffd]/, "")
    .replace(/^\ufeff.*$/gm, "")
    .replace(/^([ \t]*user-agent[ \t]*:[ \t]*[a-z_-]+).*$/gim, "$1");
}

export function parseRobots(origin: string, bytes: Buffer, agent = PRODUCT_TOKEN): RobotsRules {
  const robots = robotsParser(`${origin}/robots.txt`, asTheRfcReads(bytes.toString("utf8", 0, MAX_ROBOTS_BYTES)));
  return {
    allows: (url) =>
      bytes.length === 0 || url.pathname === "/robots.txt" || robots.isAllowed(url.href, agent) !== false,
    delayMs: Math.min(Math.max(robots.getCrawlDelay(agent) ?? 0, 0) * SECOND, MAX_CRAWL_DELAY_MS),
    sitemaps: robots.getSitemaps(),
  };
}
