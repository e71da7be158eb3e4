import { homedir } from "node:os";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Render } from "../shared/fetch/render-setting.ts";
import { parseDuration } from "../shared/text/duration.ts";

export interface CommonOptions {
  data: string;
  database?: string;
  server?: string;
  token?: string;
  allowNetwork?: string[];
  delay?: number;
  model?: string;
  json?: boolean;
  /** Only of the commands that read sources. */
  encoding?: string;
  render?: Render;
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError("It takes a whole number.");
  return Number(text);
}

function duration(text: string): number {
  const ms = parseDuration(text);
  if (ms === undefined) throw new InvalidArgumentError("It takes a length of time such as 1s or 500ms.");
  return ms;
}

/** For an option that may be given several times. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const networks = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(/[\s,]+/).filter(Boolean),
];

export function addCommonOptions(program: Command): void {
  const home = join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "vortal");
  const options = [
    new Option("--data <dir>", "where the embedded store lives").env("VORTAL_DATA").default(home),
    new Option("--database <url>", "keep the data in PostgreSQL instead").env("VORTAL_DATABASE"),
    new Option("--server <url>", "work on a running deployment instead").env("VORTAL_SERVER"),
    new Option("--token <token>", "the token for --server; for serve, one more admin token").env("VORTAL_TOKEN"),
    new Option("--allow-network <cidr>", "private or loopback ranges that may be fetched")
      .env("VORTAL_ALLOW_NETWORK")
      .argParser(networks),
    new Option("--delay <time>", "the least time between two requests to one host (default: 1s)")
      .env("VORTAL_DELAY")
      .argParser(duration),
    new Option("--model <model>", "the sentence model: a folder, a name on the Hugging Face hub, or none").env(
      "VORTAL_MODEL",
    ),
    new Option("--json", "print one JSON object a line"),
  ];
  for (const option of options) program.addOption(option);
}
