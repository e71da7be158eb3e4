import type { Command } from "commander";
import type { ReplyOf } from "../../shared/api/types.ts";
import { action } from "../context.ts";
import { bold, dim } from "../output.ts";

const part = (heading: string, lines: string[], more = 0): string[] =>
  lines.length === 0 ? [] : [[bold(heading), ...lines, ...(more > 0 ? [`and ${more} more`] : [])].join("\n  ")];

function describeNews({ since, topics, watches, prices, broken, moreBroken }: ReplyOf<"GET /api/home">): string {
  const parts = [
    part(
      "Broken",
      broken.map(({ kind, name, reason }) => `${kind} ${name}: ${reason}`),
      moreBroken,
    ),
    ...topics.map(({ name, newPages, newest }) =>
      part(
        `New in ${name}`,
        newest.map(({ id, url, title }) => `${title} ${dim(url ?? id)}`),
        newPages - newest.length,
      ),
    ),
    part(
      "Changed",
      watches.latest.map(({ name, url, values, summary }) => {
        const read = Object.entries(values).map(([value, { text }]) => `${value} ${text}`);
        return `${name}: ${summary ?? (read.join(", ") || dim(url))}`;
      }),
      watches.changed - watches.latest.length,
    ),
    part(
      "Cheaper",
      prices.fell.map(
        ({ product, amount, currency, was, url }) =>
          `${product}: ${[amount, currency].join(" ").trim()}, was ${was} ${dim(url)}`,
      ),
    ),
  ];
  return (
    parts.flat().join("\n\n") || `Nothing is new since ${new Date(since).toLocaleString()}, and nothing is broken.`
  );
}

export function addNewsCommand(program: Command): void {
  program
    .command("news")
    .description("what is new, changed, cheaper or broken")
    .option("--since <time>", "a date such as 2026-01-31, or a time ago such as 7d", "1d")
    .action(
      action(async ({ api, out }, { since }: { since: string }) => {
        out.result(await api.call("GET /api/home", { query: { since } }), describeNews);
      }),
    );
}
