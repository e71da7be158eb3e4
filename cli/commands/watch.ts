import type { Command } from "commander";

export function addWatchCommands(_program: Command): void {}
