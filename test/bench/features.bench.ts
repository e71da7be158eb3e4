import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJsonLines } from "../eval/evaluation.ts";
import { COMMAND, ON_LOOPBACK, startServe } from "../support/command.ts";
import { inScratchFolder, runMeasured } from "./measured.ts";

const [USUAL, TENFOLD] = [400, 4000];

const shopPage = (i: number, text: string) =>
  `<title>Kettle ${i}</title><h1>Kettle ${i}</h1><p class="price">$${10 + (i % 90)}.99</p><button>Add to cart</button><p>${text}</p>`;

/** Each feature's command on `size` articles of the labelled web, in an order in which each has what it needs. */
function commandsFor(folder: string, articles: { id: string; title: string; text: string }[], size: number) {
  const file = (name: string, content: string) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const records = (name: string, from: number, count: number) =>
    file(
      name,
      articles
        .slice(from, from + count)
        .map(({ id, title, text }) => JSON.stringify({ _id: id, title, text }))
        .join("\n"),
    );
  const all = records("all.jsonl", 0, size);
  const shops = articles.slice(0, size / 4).map(({ text }, i) => file(`shop-${i}.html`, shopPage(i, text)));
  return {
    "start (topic list)": ["topic", "list"],
    add: ["add", "articles", all],
    search: ["search", "articles", "river bank"],
    "search with clusters": ["search", "articles", "river bank", "--with", "clusters,summaries,counts"],
    read: ["read", all],
    rate: ["rate", "river bank", all],
    "mine (a tenth)": [
      "topic",
      "mine",
      "--relevant",
      records("a.jsonl", 0, size / 20),
      "--irrelevant",
      records("b.jsonl", size / 2, size / 20),
    ],
    expand: ["topic", "expand", file("topic.yaml", "name: articles\npositive: [river]"), all],
    "mark and score again": ["topic", "mark", "articles", articles[0].id, "on"],
    "price read (a quarter)": ["price", "read", ...shops],
    export: ["export", join(folder, "backup")],
    restore: ["restore", join(folder, "backup")],
  };
}

/** Times every other feature as a command on its own store and through a server's API, at two sizes. */
export default async function benchmark({ data }) {
  const articles = readJsonLines(join(data, "labelled-web/pages.jsonl.gz"));
  const table: Record<string, Record<string, string>> = {};
  for (const size of [USUAL, TENFOLD]) {
    await inScratchFolder(async (folder) => {
      mkdirSync(join(folder, "served"));
      const server = await startServe(["--data", join(folder, "served"), ...ON_LOOPBACK]);
      const ways = { command: ["--data", join(folder, "own")], API: ["--server", server.url, "--token", server.token] };
      try {
        for (const [feature, args] of Object.entries(commandsFor(folder, articles, size))) {
          for (const [way, options] of Object.entries(ways)) {
            const { seconds, megabytes } = await runMeasured(process.execPath, [
              COMMAND,
              ...args,
              ...options,
              "--json",
            ]);
            const memory = way === "command" ? `, ${Math.round(megabytes)} MB` : "";
            table[feature] = { ...table[feature], [`${way}, ${size}`]: `${seconds.toFixed(2)} s${memory}` };
          }
        }
      } finally {
        await server.stop();
      }
    });
  }
  console.table(table);
}
