import { Argument, type Command } from "commander";
import { action } from "../context.ts";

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
    .description("mark a result on or off topic, and score the stored pages again")
    .addArgument(new Argument("<verdict>").choices(["on", "off", "clear"]))
    .action(
      action(async ({ api, out }, name: string, id: string, verdict: string) => {
        const params = { topic: name };
        const onTopic = verdict === "clear" ? null : verdict === "on";
        const mark = await api.call("POST /api/topics/{topic}/marks", { params, body: { id, onTopic } });
        for (const since = Date.now(); ; await api.pause(Date.now() - since)) {
          const { busy, status } = await api.call("GET /api/topics/{topic}/crawl", { params });
          if (!busy || (status === "running" && Date.now() - since > 1000)) break;
        }
        out.result(mark, () => (onTopic === null ? `Lifted the mark on ${id}.` : `Marked ${id} ${verdict} topic.`));
      }),
    );
  topic
    .command("why <topic> <url>")
    .description("say what became of a URL in a topic's crawl")
    .action(
      action(async ({ api, out }, name: string, url: string) => {
        const job = await api.call("POST /api/topics/{topic}/why", { params: { topic: name }, body: { url } });
        for await (const answer of api.results(job)) out.result(answer, () => answer.explanation);
      }),
    );
}
