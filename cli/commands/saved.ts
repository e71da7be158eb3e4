import type { Command } from "commander";

export function addSavedSearchCommands(_program: Command): void {}
