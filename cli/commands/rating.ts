import type { Command } from "commander";

export function addRatingCommands(_program: Command): void {}
