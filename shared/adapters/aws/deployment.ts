import type { Config } from "../../ports/platform.ts";
import type { QueueName } from "../../ports/queue.ts";
import { MINUTE, SECOND } from "../../text/duration.ts";

/** What the stack tells its functions, as JSON in one variable. */
export interface Deployment {
  name: string;
  url: string;
  table: string;
  bucket: string;
  queues: Record<QueueName, string>;
  secretsPath: string;
  firstTokenSecret: string;
  /** Empty in a region without SES, where mail goes by SMTP. */
  mailConfiguration: string;
  config: Config;
}

export const DEPLOYMENT_VARIABLE = "VORTAL_DEPLOYMENT";

export const FUNCTION_NAMES = ["crawl", "index", "check", "notify", "job", "tick", "bounce", "api", "render"] as const;
export type FunctionName = (typeof FUNCTION_NAMES)[number];

/** A commit costs the same few requests however little it holds, so work gathers for much longer than on a disk. */
export const AWS_CONFIG: Config = { delayMs: SECOND, allowNetworks: [], turnMs: MINUTE, gatherMs: 30 * SECOND };

/** A page's minute, and time for Chromium to be unpacked and started. */
export const RENDER_TIMEOUT_MS = 90 * SECOND;
/** The secret that holds a remote browser's endpoint, whose address often has a token in it. */
export const BROWSER_SECRET = "browser";
/** The parameter that holds the key to all other secrets. */
export const KEY_PARAMETER = "key";

export const secretsPathOf = (stackName: string): string => `/${stackName}/secrets`;
