import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { unchecked } from "../../shared/api/client.ts";
import type { WebResult } from "../../shared/providers/search.ts";
import type { ProviderStatus } from "../../shared/providers/settings.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { action, type Context } from "../context.ts";
import { readDefinitions } from "../files.ts";
import { wholeNumber } from "../options.ts";
import { bold, dim } from "../output.ts";

function describe({ provider, url, hasKey, overriddenBy, missing }: ProviderStatus): string {
  const lines = [
    `${bold(provider)}${url ? ` at ${url}` : ""}${hasKey ? ", with a key" : ""}`,
    overriddenBy.length > 0 && `Set by ${overriddenBy.join(", ")}, in place of the stored settings.`,
    missing,
  ];
  return lines.filter(Boolean).join("\n");
}

/** A line of a topic file's list of seeds. */
const seedLine = ({ url, title, snippet }: WebResult): string =>
  `  - ${url}  ${dim(`# ${(title || snippet).replace(/\s+/g, " ")}`)}`;

async function definitionOf({ api }: Context, given: string): Promise<unknown> {
  if (!existsSync(given) && !/\.(ya?ml|json)$/i.test(given)) {
    return (await api.call("GET /api/topics/{topic}", { params: { topic: given } })).definition;
  }
  const [definition, ...others] = await readDefinitions(given);
  if (others.length > 0) throw new Refusal(`${given} holds ${others.length + 1} definitions. A topic file holds one.`);
  return definition;
}

async function proposeSeeds(context: Context, given: string, { limit }: { limit?: number }): Promise<void> {
  const { api, out } = context;
  const job = await api.call("POST /api/seeds", {
    body: { topic: unchecked(await definitionOf(context, given)), limit },
  });
  let found = 0;
  for await (const seed of api.results(job)) {
    if ("error" in seed) throw new Error(seed.error);
    const heading = found++ === 0 ? "seeds:\n" : "";
    out.result(seed, () => heading + seedLine(seed));
  }
  if (found === 0) out.note("The search provider found nothing. Try more common terms, or fewer negative ones.");
}

export function addProviderCommands(program: Command, topic: Command): void {
  topic
    .command("seeds <topic>")
    .description("propose seeds for a topic file or a saved topic, as a list to paste into the file")
    .option("--limit <n>", "how many (default: 30)", wholeNumber)
    .action(action(proposeSeeds));

  const provider = program.command("provider").description("choose the search provider that finds seeds and shops");
  provider
    .command("show", { isDefault: true })
    .description("print the provider in force")
    .action(action(async ({ api, out }) => out.result(await api.call("GET /api/provider"), describe)));
  provider
    .command("set <provider>")
    .description("choose wikipedia, searxng or brave")
    .option("--url <url>", "its address; needed for SearXNG")
    .option("--key <key>", "Brave's key, or - to read it from standard input")
    .action(
      action(async ({ api, out }, name: string, { url, key }: { url?: string; key?: string }) => {
        const secret = key === "-" ? await text(process.stdin) : key;
        out.result(
          await api.call("PUT /api/provider", { body: { provider: unchecked(name), url, key: secret } }),
          describe,
        );
      }),
    );
  provider
    .command("test [query]")
    .description("ask the provider one query")
    .action(
      action(async ({ api, out }, query?: string) => {
        for await (const test of api.results(await api.call("POST /api/provider/test", { body: { query } }))) {
          if (!test.ok) throw new Error(test.error);
          out.result(test, () =>
            [`It answered with ${test.results.length} results.`, ...test.results.map(seedLine)].join("\n"),
          );
        }
      }),
    );
}
