import { Argument, type Command } from "commander";
import { action } from "../context.ts";
import { wholeNumber } from "../options.ts";
import { awaitVerdicts, groundsTable, review } from "./review.ts";
import { exportTopic } from "./topic-export.ts";

export function addTopicCommands(_: Command, topic: Command): void {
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
    .command("export <topic> <file>")
    .description("write every page's text to a .jsonl or .csv file, or its stored copy to a .warc.gz")
    .action(action(exportTopic));
  topic
    .command("remove <topic>")
    .description("remove a topic and all its pages")
    .action(
      action(async ({ api, out }, name: string) => {
        await api.call("DELETE /api/topics/{topic}", { params: { topic: name } });
        out.result({ removed: name }, () => `Removed ${name}.`);
      }),
    );
  topic
    .command("mark <topic> <id>")
    .description("mark a page on or off topic, and revise the verdicts on the others")
    .addArgument(new Argument("<verdict>").choices(["on", "off", "clear"]))
    .action(
      action(async (context, name: string, id: string, verdict: string) => {
        const { api, out } = context;
        const params = { topic: name };
        const onTopic = verdict === "clear" ? null : verdict === "on";
        const mark = await api.call("POST /api/topics/{topic}/marks", { params, body: { id, onTopic } });
        await awaitVerdicts(context, name);
        out.result(mark, () => (onTopic === null ? `Lifted the mark on ${id}.` : `Marked ${id} ${verdict} topic.`));
      }),
    );
  topic
    .command("review <topic>")
    .description("show the pages that Vortal is least sure of, to mark with one key each")
    .option("--limit <n>", "how many pages (default: 10)", wholeNumber)
    .action(action(review));
  topic
    .command("why <topic> <url>")
    .description("say what became of a URL in a topic's crawl, and why")
    .action(
      action(async ({ api, out }, name: string, url: string) => {
        const job = await api.call("POST /api/topics/{topic}/why", { params: { topic: name }, body: { url } });
        for await (const answer of api.results(job))
          out.result(answer, ({ explanation, grounds }) =>
            grounds ? `${explanation}\n${groundsTable(grounds)}` : explanation,
          );
      }),
    );
}
