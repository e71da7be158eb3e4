import { type Command, Option } from "commander";
import type { Call, QueryOf } from "../../shared/api/types.ts";
import type { Counts, Hit, Results } from "../../shared/search/results.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { action, type Context } from "../context.ts";
import { readRecords } from "../files.ts";
import { repeated, wholeNumber } from "../options.ts";
import { bold, dim } from "../output.ts";

type SearchQuery = QueryOf<typeof SEARCH>;

interface SearchOptions {
  limit?: number;
  offset?: number;
  sort?: SearchQuery["sort"];
  like?: string;
  cluster?: string;
  sense?: string[];
  with?: string[];
  explain?: boolean;
  format?: SearchQuery["format"];
  queries?: string;
}

const SEARCH = "GET /api/topics/{topic}/search";

const QUERY_HELP = `
A query may hold "a phrase", -word, this OR that, title:word, site:example.org, type:news,
after:2024-01-31, before:2025 and date:2020..2022. Quote the whole query if it has a minus word.`;

function highlighted({ snippet, highlights }: Hit): string {
  return highlights.reduceRight(
    (text, [start, end]) => text.slice(0, start) + bold(text.slice(start, end)) + text.slice(end),
    snippet,
  );
}

function describeHit(hit: Hit, rank: number): string {
  const facts = [
    hit.url ? (hit.section?.url ?? hit.url) : hit.id,
    hit.published,
    hit.type !== "other" && hit.type,
    hit.gone && "gone",
  ];
  return [
    `${rank}. ${bold(hit.title || hit.id)}`,
    ...(hit.section?.title && !hit.title.startsWith(hit.section.title) ? [hit.section.title] : []),
    dim(facts.filter(Boolean).join("  ")),
    hit.summary ?? highlighted(hit),
    ...(hit.explanation ?? []).map(({ factor, detail, points }) =>
      dim(`${points.toFixed(2).padStart(7)}  ${factor}: ${detail}`),
    ),
  ].join("\n   ");
}

const describeCounts = (heading: string, counts: Counts = []): string[] =>
  counts.length > 0 ? [`${heading}: ${counts.map(({ name, count }) => `${name} (${count})`).join(", ")}`] : [];

export function describeResults(results: Results, offset = 0): string {
  const { total, estimated, hits, didYouMean, ambiguous = [] } = results;
  const footer = [
    `${estimated ? "About " : ""}${total} found.${didYouMean ? ` Did you mean: ${bold(didYouMean)}` : ""}`,
    ...describeCounts("Types", results.types),
    ...describeCounts("Sites", results.sites),
    ...describeCounts("Clusters", results.clusters),
    ...ambiguous.flatMap(({ senses }) => senses.map(({ key, gloss, count }) => `--sense ${key}  ${gloss} (${count})`)),
  ];
  return [...hits.map((hit, at) => describeHit(hit, offset + at + 1)), footer.join("\n")].join("\n\n");
}

async function search({ api, out }: Context, topic: string, words: string[], options: SearchOptions): Promise<void> {
  const { limit, offset, sort, like, cluster, format = "json", queries } = options;
  const extras = [...(options.with ?? []), ...(options.explain ? ["explain"] : [])].join();
  const given = { limit, offset, sort, like, cluster, sense: options.sense?.join(), with: extras || undefined };
  const call = (query: SearchQuery): Call<typeof SEARCH> => ({ params: { topic }, query: { ...given, ...query } });
  if (queries) {
    if (words.length > 0 || format !== "json") throw new Refusal("--queries takes no query and no --format beside it.");
    for await (const { id, text } of readRecords(queries)) {
      const results = await api.call(SEARCH, call({ q: text, plain: true }));
      out.result({ id, hits: results.hits }, () => `${bold(text)}\n\n${describeResults(results, offset)}\n`);
    }
  } else if (words.length === 0 && like === undefined && sort === undefined) {
    throw new Refusal("Give a query, or a file of them with --queries.");
  } else if (format === "json") {
    out.result(await api.call(SEARCH, call({ q: words.join(" ") })), (results) => describeResults(results, offset));
  } else {
    await out.file(await api.request(SEARCH, call({ q: words.join(" "), format })));
  }
}

export function addSearchCommands(program: Command): void {
  program
    .command("search <topic> [query...]")
    .description("search a topic's pages")
    .option("--limit <n>", "how many hits (default: 10)", wholeNumber)
    .option("--offset <n>", "how many hits to skip", wholeNumber)
    .option("--sort <order>", "best or newest")
    .option("--like <id>", "find pages similar to this one")
    .option("--with <extras>", "any of summaries, counts, clusters and senses", repeated)
    .option("--explain", "show how each score was made")
    .option("--cluster <name>", "keep one of the query's clusters")
    .option("--sense <key>", "keep the pages that use a word in this WordNet sense", repeated)
    .addOption(new Option("--format <format>", "write a spreadsheet or a feed").choices(["csv", "atom"]))
    .option("--queries <file.jsonl>", "run each {_id, text} record as plain words")
    .addHelpText("after", QUERY_HELP)
    .action(action(search));
}
