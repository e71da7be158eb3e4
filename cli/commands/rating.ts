import { type Command, InvalidArgumentError } from "commander";
import { unchecked } from "../../shared/api/client.ts";
import type { GivenSource, SourceFailure } from "../../shared/fetch/source.ts";
import type { MeaningDescription, SenseDescription } from "../../shared/rating/describe.ts";
import type { Evidence } from "../../shared/rating/evidence.ts";
import { bestFirst } from "../../shared/rating/order.ts";
import type { Rated } from "../../shared/rating/rate.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { action, type Context } from "../context.ts";
import { repeated, wholeNumber } from "../options.ts";
import { bold, dim } from "../output.ts";
import { ENCODING_OPTION, RENDER_OPTION, SOURCES_HELP, sourceBatches } from "../sources.ts";

interface RateOptions {
  sense?: string[];
  search?: number;
  relations?: string;
  weights?: number[];
}

const REJECTIONS = { "other-sense": "another sense", absent: "not about it" };

function threeWeights(text: string): number[] {
  const weights = text
    .trim()
    .split(/[\s,;/]+/)
    .map(Number);
  if (weights.length !== 3 || weights.some(Number.isNaN))
    throw new InvalidArgumentError("It takes three numbers, such as 0.5,0.25,0.25.");
  return weights;
}

function showSense({ number, key, pos, gloss, synonyms }: SenseDescription): string {
  const also = synonyms.length > 0 ? `; also ${synonyms.join(", ")}` : "";
  return `${bold(String(number).padStart(2))}  ${gloss}\n    ${dim(`${key}  ${pos}${also}`)}`;
}

function took({ term, senses }: MeaningDescription): string {
  const wanted = senses.filter((sense) => sense.wanted);
  const gloss = `${wanted[0]!.gloss.split(";")[0]}${wanted.length > 1 ? "; ..." : ""}`;
  return `Took "${term}" in sense ${wanted.map(({ number }) => number).join(" or ")} (${gloss}).`;
}

/** What was taken for a term that the user chose no sense for, and how to change it. */
function noteOnMeaning(meaning: MeaningDescription): string | undefined {
  const { term, origin, senses } = meaning;
  const change = `see vortal senses "${term}", and give --sense "${term}=NUMBER"`;
  if (origin === "inferred") return `${took(meaning)} To change that, ${change}.`;
  if (origin === "any") return `All ${senses.length} senses of "${term}" count. To choose one, ${change}.`;
  return undefined;
}

/** What was inferred for a topic's terms, and how to change it. */
export function notesOnTopic(terms: MeaningDescription[]): string[] {
  const inferred = terms.filter(({ origin }) => origin === "inferred");
  if (inferred.length === 0) return [];
  const change = `To change one, see vortal senses "${inferred[0]!.term}" and list the numbers under senses: in the topic.`;
  return [...inferred.map(took), change];
}

function showRated({ id, title, relevant, rejected, rating, evidence }: Rated): string {
  const listed = (label: string, supports: boolean): string[] => {
    const named = ({ phrase, relation }: Evidence): string => `${phrase} ${dim(`(${relation})`)}`;
    const phrases = evidence.filter((each) => each.supports === supports).map(named);
    return phrases.length > 0 ? [`      ${label}: ${phrases.join(", ")}`] : [];
  };
  const name = title ? `${bold(title)}  ${dim(id)}` : bold(id);
  const heading = relevant ? `${rating.toFixed(2)}  ${name}` : `  no  ${name}: ${REJECTIONS[rejected!]}`;
  return [heading, ...listed("for", true), ...listed("against", false)].join("\n");
}

async function rate(context: Context, query: string, given: string[], options: RateOptions): Promise<void> {
  const { api, out } = context;
  const { sense: senses, relations, weights, search } = options;
  if (given.length === 0 && !search)
    throw new Refusal("Give sources to rate, or --search 10 to rate the search provider's results.");
  const rated: Rated[] = [];
  const failures: SourceFailure[] = [];
  let terms: MeaningDescription[] = [];
  const send = async (batch: { sources: GivenSource[] } | { search: number }): Promise<void> => {
    const job = await api.call("POST /api/rate", {
      body: { query, senses, relations, weights: unchecked(weights), ...batch },
    });
    terms = job.terms;
    for await (const result of api.results(job)) {
      if ("error" in result) failures.push(result);
      else rated.push(result);
    }
    out.progress(`${rated.length} rated`);
  };
  for await (const sources of sourceBatches(context, given)) await send({ sources });
  if (search) await send({ search });
  for (const note of terms.flatMap((term) => noteOnMeaning(term) ?? [])) out.note(note);
  for (const result of rated.sort(bestFirst)) out.result(result, showRated);
  for (const failure of failures) out.failure(failure);
  if (rated.length + failures.length === 0) out.note("There was nothing to rate.");
}

export function addRatingCommands(program: Command): void {
  program
    .command("senses")
    .description("list the senses of a word or phrase")
    .argument("<word...>")
    .action(
      action(async ({ api, out }, words: string[]) => {
        const word = words.join(" ");
        const { senses } = await api.call("GET /api/senses", { query: { word } });
        for (const sense of senses) out.result(sense, showSense);
        if (senses.length === 0) out.note(`WordNet lacks "${word}", so it is matched as itself.`);
      }),
    );
  program
    .command("rate")
    .description("filter and rate pages by what a query means, best first")
    .argument("<query>")
    .argument("[source...]", SOURCES_HELP)
    .option(...ENCODING_OPTION)
    .option(...RENDER_OPTION)
    .option("--sense <key>", "a wanted sense: its key, its number, TERM=NUMBER, or literal; may be repeated", repeated)
    .option("--search <count>", "also rate this many of the search provider's results", wholeNumber)
    .option("--relations <set>", "wba1 exact words, wba2 and synonyms, wba3 and hyponyms, wba4 and hypernyms (default)")
    .option("--weights <a,b,c>", "of relations, frequency and nearness (default: 0.34,0.33,0.33)", threeWeights)
    .action(action(rate));
}
