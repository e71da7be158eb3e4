import type { Command } from "commander";

export function addMiningCommands(_program: Command): void {}
