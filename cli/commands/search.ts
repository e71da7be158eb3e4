import type { Command } from "commander";
import type { Hit, Results } from "../../shared/search/search.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { action } from "../context.ts";
import { readRecords } from "../files.ts";
import { wholeNumber } from "../options.ts";
import { bold, dim } from "../output.ts";

function highlighted({ snippet, highlights }: Hit): string {
  return highlights.reduceRight(
    (text, [start, end]) => text.slice(0, start) + bold(text.slice(start, end)) + text.slice(end),
    snippet,
  );
}

export function describeResults({ total, hits }: Results): string {
  const entries = hits.map(
    (hit, rank) => `${rank + 1}. ${bold(hit.title || hit.id)}\n   ${dim(hit.url ?? hit.id)}\n   ${highlighted(hit)}`,
  );
  return [...entries, `${total} found.`].join("\n\n");
}

export function addSearchCommands(program: Command): void {
  program
    .command("search <topic> [query...]")
    .description("search a topic's pages")
    .option("--limit <n>", "how many hits", wholeNumber)
    .option("--queries <file.jsonl>", "run each {_id, text} record as plain words")
    .action(
      action(
        async (
          { api, out },
          topic: string,
          words: string[],
          { limit, queries }: { limit?: number; queries?: string },
        ) => {
          const find = (q: string, plain: boolean): Promise<Results> =>
            api.call("GET /api/topics/{topic}/search", { params: { topic }, query: { q, limit, plain } });
          if (queries) {
            for await (const { id, text } of readRecords(queries)) {
              const results = await find(text, true);
              out.result({ id, hits: results.hits }, () => `${bold(text)}\n\n${describeResults(results)}\n`);
            }
          } else if (words.length > 0) out.result(await find(words.join(" "), false), describeResults);
          else throw new Refusal("Give a query, or a file of them with --queries.");
        },
      ),
    );
}
