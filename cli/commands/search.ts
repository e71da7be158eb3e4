import { type Command, Option } from "commander";
import type { Call, QueryOf } from "../../shared/api/types.ts";
import type { Counts, Hit, Results } from "../../shared/search/results.ts";
import { languagesIn } from "../../shared/text/language-code.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { action, type Context } from "../context.ts";
import { readRecords } from "../files.ts";
import { repeated, wholeNumber } from "../options.ts";
import { bold, dim } from "../output.ts";

type SearchQuery = QueryOf<typeof SEARCH>;

interface SearchOptions {
  all?: boolean;
  exact?: boolean;
  duplicates?: boolean;
  language?: string;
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
const SEARCH_ALL = "GET /api/search";

/** The results from one topic or from all. */
type Shown = Omit<Results, "hits"> & { hits: (Hit & { topic?: string })[]; topics?: Counts };

const QUERY_HELP = `
A query may hold "a phrase", -word, prefix*, this OR that, title:word, site:example.org/docs,
lang:de, type:news, after:2024-01-31, before:2025 and date:2020..2022.
Quote the whole query if it has a minus word or a star.`;

function highlighted({ snippet, highlights }: Hit): string {
  return highlights.reduceRight(
    (text, [start, end]) => text.slice(0, start) + bold(text.slice(start, end)) + text.slice(end),
    snippet,
  );
}

function describeHit(hit: Shown["hits"][number], rank: number): string {
  const facts = [
    hit.topic && `[${hit.topic}]`,
    hit.url ? (hit.section?.url ?? hit.url) : hit.id,
    hit.published,
    hit.type !== "other" && hit.type,
    hit.gone && "gone",
  ];
  return [
    `${rank}. ${bold(hit.title || hit.id)}`,
    ...(hit.section?.title && !hit.title.startsWith(hit.section.title) ? [hit.section.title] : []),
    dim(facts.filter(Boolean).join("  ")),
    hit.passage?.text ?? hit.summary ?? highlighted(hit),
    ...(hit.explanation ?? []).map(({ factor, detail, points }) =>
      dim(`${points.toFixed(2).padStart(7)}  ${factor}: ${detail}`),
    ),
  ].join("\n   ");
}

const describeCounts = (heading: string, counts: Counts = []): string[] =>
  counts.length > 0 ? [`${heading}: ${counts.map(({ name, count }) => `${name} (${count})`).join(", ")}`] : [];

export function describeResults(results: Shown, offset = 0): string {
  const { total, estimated, omitted, hits, corrected, didYouMean, ambiguous = [] } = results;
  const footer = [
    `${estimated ? "About " : ""}${total} found.${didYouMean && didYouMean !== corrected ? ` Did you mean: ${bold(didYouMean)}` : ""}`,
    ...(omitted
      ? [`${estimated ? "At least " : ""}${omitted} very similar left out. Add --duplicates to see them.`]
      : []),
    ...describeCounts("Topics", results.topics),
    ...describeCounts("Types", results.types),
    ...describeCounts("Sites", results.sites),
    ...describeCounts("Languages", results.languages),
    ...describeCounts("Clusters", results.clusters),
    ...ambiguous.flatMap(({ senses }) => senses.map(({ key, gloss, count }) => `--sense ${key}  ${gloss} (${count})`)),
  ];
  const header = corrected ? [`Showing results for ${bold(corrected)}. Add --exact for the words as typed.`] : [];
  return [...header, ...hits.map((hit, at) => describeHit(hit, offset + at + 1)), footer.join("\n")].join("\n\n");
}

/** The user's language, from the variables that choose that of other programs' messages. */
function localeLanguage(): string | undefined {
  const { LANGUAGE, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale =
    LC_ALL ||
    LC_MESSAGES ||
    LANG ||
    (process.platform === "win32" ? Intl.DateTimeFormat().resolvedOptions().locale : "");
  return languagesIn(`${LANGUAGE ?? ""}:${locale}`).join() || undefined;
}

/** Asks one topic or, with none, all of them. */
function searcher({ api }: Context, topic: string | undefined, options: SearchOptions) {
  const { limit, offset, sort, exact, duplicates, like, cluster, sense, language = localeLanguage() } = options;
  if (topic === undefined && (like ?? cluster ?? sense) !== undefined) {
    throw new Refusal("--like, --cluster and --sense work within one topic, so not with --all.");
  }
  const extras = [...(options.with ?? []), ...(options.explain ? ["explain"] : [])].join() || undefined;
  const given = { limit, offset, sort, exact, duplicates, language, like, cluster, sense: sense?.join(), with: extras };
  const call = (query: SearchQuery): Call<typeof SEARCH> => ({
    params: { topic: topic ?? "" },
    query: { ...given, ...query },
  });
  const operation = (topic === undefined ? SEARCH_ALL : SEARCH) as typeof SEARCH;
  return {
    results: (query: SearchQuery): Promise<Shown> => api.call(operation, call(query)),
    file: (query: SearchQuery): Promise<Response> => api.request(operation, call(query)),
  };
}

async function search(
  context: Context,
  first: string | undefined,
  rest: string[],
  options: SearchOptions,
): Promise<void> {
  const { out } = context;
  const { all, offset, sort, like, format = "json", queries } = options;
  if (!all && first === undefined) throw new Refusal("Name a topic, or search them all with --all.");
  const words = all && first !== undefined ? [first, ...rest] : rest;
  const ask = searcher(context, all ? undefined : first, options);
  if (queries) {
    if (words.length > 0 || format !== "json") throw new Refusal("--queries takes no query and no --format beside it.");
    for await (const { id, text } of readRecords(queries)) {
      const results = await ask.results({ q: text, plain: true });
      const { hits, corrected } = results;
      out.result({ id, hits, corrected }, () => `${bold(text)}\n\n${describeResults(results, offset)}\n`);
    }
  } else if (words.length === 0 && like === undefined && sort === undefined) {
    throw new Refusal("Give a query, or a file of them with --queries.");
  } else if (format === "json") {
    out.result(await ask.results({ q: words.join(" ") }), (results) => describeResults(results, offset));
  } else {
    await out.file(await ask.file({ q: words.join(" "), format }));
  }
}

export function addSearchCommands(program: Command): void {
  program
    .command("search [topic] [query...]")
    .description("search a topic's pages, or all topics")
    .option("--all", "search every topic, and name none")
    .option("--exact", "correct no typo")
    .option("--duplicates", "show pages that are nearly the same as another hit")
    .option("--language <code>", "put this language first among translations (default: your locale's)")
    .option("--limit <n>", "how many hits (default: 10)", wholeNumber)
    .option("--offset <n>", "how many hits to skip", wholeNumber)
    .option("--sort <order>", "best or newest")
    .option("--like <id>", "find pages similar to this one")
    .option("--with <extras>", "any of summaries, passages, counts, clusters and senses", repeated)
    .option("--explain", "show how each score was made")
    .option("--cluster <name>", "keep one of the query's clusters")
    .option("--sense <key>", "keep the pages that use a word in this WordNet sense", repeated)
    .addOption(new Option("--format <format>", "write a spreadsheet or a feed").choices(["csv", "atom"]))
    .option("--queries <file.jsonl>", "run each {_id, text} record as plain words")
    .addHelpText("after", QUERY_HELP)
    .action(action(search));
}
