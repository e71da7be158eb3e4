#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { printable } from "../shared/text/escape.ts";
import { Refusal, reasonOf } from "../shared/text/refusal.ts";
import { addIndexingCommand } from "./commands/add.ts";
import { addAlertCommands } from "./commands/alert.ts";
import { addBackupCommands } from "./commands/backup.ts";
import { addCrawlCommands } from "./commands/crawl.ts";
import { addDemoCommand } from "./commands/demo.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addMiningCommands } from "./commands/mining.ts";
import { addNewsCommand } from "./commands/news.ts";
import { addPriceCommands } from "./commands/price.ts";
import { addProviderCommands } from "./commands/provider.ts";
import { addRatingCommands } from "./commands/rating.ts";
import { addReadCommand } from "./commands/read.ts";
import { addSavedSearchCommands } from "./commands/saved.ts";
import { addSearchCommands } from "./commands/search.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addTokenCommands } from "./commands/token.ts";
import { addTopicCommands } from "./commands/topic.ts";
import { addWatchCommands } from "./commands/watch.ts";
import { addCommonOptions } from "./options.ts";
import { Output } from "./output.ts";
import { tuneV8 } from "./v8.ts";

tuneV8();

const program = new Command("vortal")
  .description(manifest.description)
  .version(manifest.version)
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(printable(text)) })
  .exitOverride();
addCommonOptions(program);

const topic = program.command("topic").description("manage topics");
const commandGroups: ((program: Command, topic: Command) => void)[] = [
  addTopicCommands,
  addIndexingCommand,
  addCrawlCommands,
  addMiningCommands,
  addProviderCommands,
  addSearchCommands,
  addSavedSearchCommands,
  addReadCommand,
  addRatingCommands,
  addWatchCommands,
  addPriceCommands,
  addNewsCommand,
  addAlertCommands,
  addServeCommand,
  addMcpCommand,
  addDoctorCommand,
  addDemoCommand,
  addTokenCommands,
  addBackupCommands,
];
for (const addCommands of commandGroups) addCommands(program, topic);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    new Output(false).note(`error: ${reasonOf(error)}`);
    process.exitCode = error instanceof Refusal ? 2 : 1;
  }
}
