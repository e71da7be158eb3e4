import type { Command } from "commander";
import { action } from "../context.ts";
import { SOURCES_HELP, sourceBatches } from "../sources.ts";

export function addTopicCommands(program: Command, topic: Command): void {
  topic
    .command("list")
    .description("list the topics")
    .action(
      action(async ({ api, out }) => {
        const { topics } = await api.call("GET /api/topics");
        const none = "There are no topics yet. Make one with: vortal crawl TOPIC.yaml";
        out.list(topics, ["Topic", "Pages", "Crawl"], ({ name, pages, crawl }) => [name, pages, crawl.status], none);
      }),
    );
  topic
    .command("show <topic>")
    .description("print a topic as a file that crawl takes")
    .action(
      action(async ({ api, out }, name: string) => {
        const { stringify } = await import("yaml");
        out.result(
          await api.call("GET /api/topics/{topic}", { params: { topic: name } }),
          ({ pages, crawl, definition }) =>
            `# ${pages} pages; crawl ${crawl.status}\n${stringify(definition).trimEnd()}`,
        );
      }),
    );
  topic
    .command("remove <topic>")
    .description("remove a topic and all its pages")
    .action(
      action(async ({ api, out }, name: string) => {
        await api.call("DELETE /api/topics/{topic}", { params: { topic: name } });
        out.result({ removed: name }, () => `Removed ${name}.`);
      }),
    );
  program
    .command("add")
    .description("index sources as they are, making the topic if need be")
    .argument("<topic>")
    .argument("<source...>", SOURCES_HELP)
    .action(
      action(async ({ api, out }, name: string, given: string[]) => {
        let indexed = 0;
        for await (const sources of sourceBatches(given)) {
          const job = await api.call("POST /api/topics/{topic}/documents", {
            params: { topic: name },
            body: { sources },
          });
          for await (const result of api.results(job)) {
            indexed += result.indexed;
            for (const failure of result.failures) out.failure(failure);
            out.progress(`${indexed} indexed`);
          }
        }
        out.result({ topic: name, indexed }, () => `Indexed ${indexed} in ${name}.`);
      }),
    );
}
