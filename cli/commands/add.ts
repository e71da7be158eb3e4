import type { Command } from "commander";
import type { ReplyOf } from "../../shared/api/types.ts";
import { action, type Context } from "../context.ts";
import { ENCODING_OPTION, RENDER_OPTION, readingAhead, SOURCES_HELP, sourceBatches } from "../sources.ts";

interface Sent {
  job: ReplyOf<"POST /api/topics/{topic}/documents">;
  ids: Set<string>;
}

/** Sends each batch while the one before it is still at work, unless their order matters. */
async function add(context: Context, topic: string, given: string[]): Promise<void> {
  const { api, out } = context;
  let indexed = 0;
  let previous: Sent | undefined;
  const finishPrevious = async (): Promise<void> => {
    for await (const result of previous ? api.results(previous.job) : []) {
      indexed += result.indexed;
      for (const failure of result.failures) out.failure(failure);
      out.progress(`${indexed} indexed`);
    }
    previous = undefined;
  };
  for await (const [sources, more] of readingAhead(sourceBatches(context, given))) {
    // The last batch is what makes all searchable, and a later document replaces an earlier one with its id.
    if (!more || sources.some(({ id }) => previous?.ids.has(id))) await finishPrevious();
    const job = await api.call("POST /api/topics/{topic}/documents", { params: { topic }, body: { sources, more } });
    await finishPrevious();
    previous = { job, ids: new Set(sources.map(({ id }) => id)) };
    if (!more) await finishPrevious();
  }
  out.result({ topic, indexed }, () => `Indexed ${indexed} in ${topic}.`);
}

export function addIndexingCommand(program: Command): void {
  program
    .command("add")
    .description("index sources as they are, making the topic if need be")
    .argument("<topic>")
    .argument("<source...>", SOURCES_HELP)
    .option(...ENCODING_OPTION)
    .option(...RENDER_OPTION)
    .action(action(add));
}
