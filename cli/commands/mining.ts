import { existsSync } from "node:fs";
import type { Command } from "commander";
import type { JobTicket } from "../../shared/api/types.ts";
import type { Proposal } from "../../shared/mining/proposal.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { action, type Context } from "../context.ts";
import { readDefinitions } from "../files.ts";
import { wholeNumber } from "../options.ts";
import { checkWritable, type Draft, type ReviewOptions, review } from "../review.ts";
import { ENCODING_OPTION, RENDER_OPTION, SOURCES_HELP, sourceBatches } from "../sources.ts";

interface MineOptions extends ReviewOptions {
  relevant: string[];
  irrelevant?: string[];
  control?: string[];
  limit?: number;
}

const nameOf = (term: string): string =>
  term
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 64);

/** Has the deployment read the sources, and gives the ids that it keeps them under. */
async function sample(context: Context, given: string[] = []): Promise<string[]> {
  const { api, out } = context;
  const ids: string[] = [];
  let pages = 0;
  for await (const sources of sourceBatches(context, given)) {
    const ticket = await api.call("POST /api/samples", { body: { sources } });
    for await (const { read, failures } of api.results(ticket)) {
      pages += read;
      for (const failure of failures) out.failure(failure);
      out.progress(`${pages} pages read`);
    }
    ids.push(ticket.job);
  }
  return ids;
}

async function proposalsOf({ api }: Context, ticket: JobTicket<Proposal>): Promise<Proposal[]> {
  const proposals: Proposal[] = [];
  for await (const proposal of api.results(ticket)) proposals.push(proposal);
  return proposals;
}

async function checked(definition: unknown): Promise<Draft> {
  const [{ topicSchema }, { parseInput }] = await Promise.all([
    import("../../shared/topic/definition.ts"),
    import("../../shared/text/schema.ts"),
  ]);
  return parseInput(topicSchema, definition);
}

async function topicOf({ api }: Context, given: string): Promise<Draft> {
  if (/\.(ya?ml|json)$/i.test(given) || (/[\\/]/.test(given) && existsSync(given))) {
    const [definition, ...others] = await readDefinitions(given);
    if (others.length > 0)
      throw new Refusal(`${given} holds ${others.length + 1} definitions. A topic file holds one.`);
    return checked(definition);
  }
  return (await api.call("GET /api/topics/{topic}", { params: { topic: given } })).definition;
}

export function addMiningCommands(_program: Command, topic: Command): void {
  topic
    .command("describe")
    .description("propose a topic's terms from a sentence, as a file to review")
    .argument("<description...>", 'such as "birds of prey and how they hunt"')
    .option("-o, --output <file>", "write a new file instead of printing")
    .action(
      action(async (context, words: string[], options: ReviewOptions) => {
        checkWritable(options);
        const description = words.join(" ");
        const { terms } = await context.api.call("POST /api/terms/describe", { body: { description } });
        if (terms.length === 0) throw new Refusal("The description names no subject. Say what the pages are about.");
        const draft = {
          name: nameOf(terms[0]!.term),
          description,
          defining: [],
          positive: [],
          negative: [],
          seeds: [],
        };
        await review(context, draft, terms, options);
      }),
    );
  topic
    .command("mine")
    .description("propose a topic's terms from example pages, as a file to review")
    .argument("[name]", "the topic's name (default: its best term)")
    .requiredOption("--relevant <source...>", `pages on the topic: ${SOURCES_HELP}`)
    .option(...ENCODING_OPTION)
    .option(...RENDER_OPTION)
    .option("--irrelevant <source...>", "pages to keep out, best those easily mistaken for it")
    .option("--control <source...>", "pages on anything at all")
    .option("--limit <n>", "the most terms to propose (default: 100)", wholeNumber)
    .option("-o, --output <file>", "write a new file instead of printing")
    .action(
      action(async (context, name: string | undefined, options: MineOptions) => {
        checkWritable(options);
        if (name !== undefined) await checked({ name });
        const relevant = await sample(context, options.relevant);
        if (relevant.length === 0) throw new Refusal("The files given as --relevant hold no pages.");
        const irrelevant = await sample(context, options.irrelevant);
        const control = await sample(context, options.control);
        const body = { relevant, irrelevant, control, limit: options.limit };
        const proposals = await proposalsOf(context, await context.api.call("POST /api/terms/mine", { body }));
        const draft = {
          name: name ?? nameOf(proposals[0]!.term),
          defining: [],
          positive: [],
          negative: [],
          seeds: options.relevant.filter((source) => /^https?:\/\//i.test(source)),
        };
        await review(context, draft, proposals, options);
      }),
    );
  topic
    .command("expand")
    .description("propose terms close in meaning to a topic's own, as a file to review")
    .argument("<topic>", "a topic's name or .yaml file")
    .argument("[source...]", `the pages to learn from (default: the topic's own): ${SOURCES_HELP}`)
    .option(...ENCODING_OPTION)
    .option(...RENDER_OPTION)
    .option("--limit <n>", "the most terms to propose (default: 30)", wholeNumber)
    .option("-o, --output <file>", "write a new file instead of printing")
    .action(
      action(async (context, given: string, sources: string[], options: ReviewOptions & { limit?: number }) => {
        checkWritable(options);
        const draft = await topicOf(context, given);
        const { name, description, defining, positive, negative } = draft;
        const pages = sources.length > 0 ? { samples: await sample(context, sources) } : { topic: name };
        if (pages.samples?.length === 0) throw new Refusal("The files given hold no pages.");
        const body = { description, defining, positive, negative, ...pages, limit: options.limit };
        const proposals = await proposalsOf(context, await context.api.call("POST /api/terms/expand", { body }));
        if (proposals.length === 0) context.out.note("These pages hold no further term close to the topic's.");
        await review(context, draft, proposals, options);
      }),
    );
}
