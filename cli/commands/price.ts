import type { Command } from "commander";

export function addPriceCommands(_program: Command): void {}
