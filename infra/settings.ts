import * as z from "zod";
import { parseNetwork } from "../shared/fetch/network-guard.ts";
import { parseDuration } from "../shared/text/duration.ts";
import { Refusal } from "../shared/text/refusal.ts";

const address = z.email("takes an email address");
const count = (least: number, most: number): z.ZodType<number> =>
  z.coerce
    .number("takes a number")
    .int("takes a whole number")
    .min(least, `takes ${least} or more`)
    .max(most, `takes up to ${most}`);
const duration = z.string().refine((text) => parseDuration(text) !== undefined, "takes a length of time such as 30s");
const flag = z.union([z.boolean(), z.stringbool()]).default(false);

export const DEFAULT_NAME = "vortal";

/** Each is an option of `npm run deploy` and a context value of `cdk`. */
export const settingsSchema = z.object({
  name: z
    .string()
    .regex(
      /^(?!aws|ssm)[a-z][a-z0-9-]{0,29}$/,
      'takes up to 30 small letters, digits and dashes, not starting with "aws" or "ssm"',
    )
    .default(DEFAULT_NAME)
    .describe("the stack's name, for several in one account"),
  sender: address.describe("the address that alerts come from"),
  operator: address.describe("the address that gets alarms and budget alerts"),
  "sender-verified": flag.describe("SES already knows the sender, so make no identity"),
  budget: count(1, 1_000_000).default(25).describe("US dollars a month"),
  concurrency: count(2, 1000).default(2).describe("functions at once for each queue"),
  memory: count(512, 3008).default(3008).describe("the most MB for one function, where the account allows less"),
  rate: count(1, 10_000).default(10).describe("API requests a second"),
  delay: duration.optional().describe("the least time between two requests to one host"),
  gather: duration.optional().describe("how long a crawl gathers pages before it stores them"),
  "allow-network": z.string().optional().describe("private ranges that may be fetched, with commas between"),
  contact: z.string().optional().describe("a URL or address for the crawler's User-Agent"),
  model: z.string().optional().describe("the sentence model: a folder, a name on the Hugging Face hub, or none"),
  table: z.string().optional().describe("use this existing table"),
  bucket: z.string().optional().describe("use this existing bucket"),
  local: flag.describe("deploy to the emulator on port 4566"),
  endpoint: z.url("takes a URL").optional().describe("with --local, where the emulator answers"),
});

export type Settings = z.output<typeof settingsSchema>;

export const networksOf = (settings: Settings): string[] =>
  settings["allow-network"]?.split(/[\s,]+/).filter(Boolean) ?? [];

/** Where a stack keeps its settings, so that the next deploy need not repeat them. */
export const settingsParameter = (name: string): string => `/${name}/settings`;

/**
 * Whether the stack must go without an identity of its own for the sender, because SES has one already. One that the
 * stack made stays in it whatever the user says, since a stack may delete what it gives up.
 */
export async function isSenderKnown(
  { sender, "sender-verified": isSaidToBe }: Settings,
  last: Partial<Settings>,
  hasIdentity: (address: string) => Promise<boolean>,
): Promise<boolean> {
  if (last.sender === sender && !last["sender-verified"]) return false;
  return isSaidToBe || hasIdentity(sender);
}

export function parseSettings(given: Record<string, unknown>): Settings {
  const { data, error } = settingsSchema.safeParse(given);
  if (error) throw new Refusal(error.issues.map(({ path, message }) => `--${String(path[0])} ${message}.`).join(" "));
  networksOf(data).forEach(parseNetwork);
  return data;
}
