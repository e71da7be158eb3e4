import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { escapeHtml } from "../../shared/text/escape.ts";
import { readJsonLines } from "../eval/evaluation.ts";
import { COMMAND, ON_LOOPBACK, startServe } from "../support/command.ts";
import { seconds } from "./benchmark.ts";
import { inScratchFolder, runMeasured } from "./measured.ts";

type Article = { id: string; title: string; text: string };

const [USUAL, TENFOLD] = [400, 4000];
const SUBJECT = "rivers, their courses and their floods";
const JUDGING = "judge its new items with about()";

const shopPage = (i: number, text: string) =>
  `<title>Kettle ${i}</title><h1>Kettle ${i}</h1><p class="price">$${10 + (i % 90)}.99</p><button>Add to cart</button><p>${text}</p>`;

async function wordFile(articles: Article[]) {
  const body = articles.map(({ text }) => `<w:p><w:r><w:t>${escapeHtml(text)}</w:t></w:r></w:p>`).join("");
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  await zip.add("[Content_Types].xml", new TextReader("<Types/>"));
  await zip.add("word/document.xml", new TextReader(`<w:document><w:body>${body}</w:body></w:document>`));
  return zip.close();
}

/** Each article as a page, and a feed of a tenth of them that `renew` replaces. */
async function serveArticles(articles: Article[]) {
  let edition = 0;
  const page = (at: number) => {
    const links = [1, 2].map((child) => `<a href="/${(2 * at + child) % articles.length}">more</a>`);
    const [title, text] = [articles[at].title, articles[at].text].map(escapeHtml);
    return `<title>${title}</title><h1>${title}</h1><p>${text}</p>${links}`;
  };
  const feed = () => {
    const size = articles.length / 10;
    const first = edition * size;
    const items = articles
      .slice(first, first + size)
      .map(({ id, title, text }) => ({ id, title, content_text: text.slice(0, 300) }));
    return JSON.stringify({ version: "https://jsonfeed.org/version/1.1", items });
  };
  const server = createServer(({ url }, response) => {
    if (url!.startsWith("/feed")) response.setHeader("content-type", "application/feed+json").end(feed());
    else if (articles[url!.slice(1)]) response.setHeader("content-type", "text/html").end(page(Number(url!.slice(1))));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, renew: () => edition++, close: () => server.close().closeAllConnections() };
}

/** Each feature's command on the articles, in an order in which each has what it needs. */
async function commandsFor(folder: string, articles: Article[], site: string) {
  const size = articles.length;
  const file = (name: string, content: string | Uint8Array) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const records = (name: string, from: number, count: number) => {
    const chosen = articles.slice(from, from + count);
    return file(name, chosen.map(({ id, title, text }) => JSON.stringify({ _id: id, title, text })).join("\n"));
  };
  const all = records("all.jsonl", 0, size);
  const [relevant, irrelevant] = [records("a.jsonl", 0, size / 20), records("b.jsonl", size / 2, size / 20)];
  const shops = articles.slice(0, size / 4).map(({ text }, i) => file(`shop-${i}.html`, shopPage(i, text)));
  const crawl = { scope: "seed-hosts", maxPages: size, overshoot: 100 };
  const topic = { name: "rivers", description: SUBJECT, defining: ["river"], seeds: [`${site}/0`], crawl };
  const watch = { name: "feed", url: `${site}/feed`, rules: [`if (about("${SUBJECT}")) notify()`] };
  const addresses = articles.slice(0, size / 4).map((_, at) => `${site}/${at}`);
  return {
    "start (topic list)": ["topic", "list"],
    add: ["add", "articles", all],
    "focused crawl": ["crawl", file("rivers.json", JSON.stringify(topic))],
    why: ["topic", "why", "rivers", `${site}/7`],
    review: ["topic", "review", "rivers"],
    "mark and score again": ["topic", "mark", "rivers", `${site}/7`, "on"],
    describe: ["topic", "describe", SUBJECT],
    search: ["search", "articles", "river bank"],
    "search by meaning": ["search", "articles", "where does the water go after a storm"],
    "search with a typo": ["search", "articles", "rivver"],
    "search of all topics": ["search", "--all", "river bank"],
    "search with clusters": ["search", "articles", "river bank", "--with", "clusters,summaries,counts"],
    read: ["read", all],
    "read a Word file (a twentieth)": ["read", file("long.docx", await wordFile(articles.slice(0, size / 20)))],
    rate: ["rate", "river bank", all],
    "mine (a tenth)": ["topic", "mine", "--relevant", relevant, "--irrelevant", irrelevant],
    expand: ["topic", "expand", file("topic.yaml", "name: articles\npositive: [river]"), all],
    "price read (a quarter)": ["price", "read", "--product", "Kettle 7", ...shops],
    "watch a feed (a tenth)": ["watch", "add", file("watch.json", JSON.stringify(watch))],
    "check it": ["watch", "check", "feed"],
    [JUDGING]: ["watch", "check", "feed"],
    "import watches (a quarter)": ["watch", "import", file("addresses.txt", addresses.join("\n")), "--dry-run"],
    news: ["news"],
    "export as CSV": ["topic", "export", "articles", join(folder, "pages.csv")],
    "export as WARC": ["topic", "export", "rivers", join(folder, "pages.warc.gz")],
    "add that WARC": ["add", "archived", join(folder, "pages.warc.gz")],
    export: ["export", join(folder, "backup")],
    restore: ["restore", join(folder, "backup")],
  };
}

/** What has no command: a path and the body to post, if any. */
const REQUESTS = {
  completions: ["api/topics/articles/completions?q=riv"],
  "an assistant's search": [
    "mcp",
    { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "search", arguments: { query: "river bank" } } },
  ],
};

async function ask({ url, token }, path: string, body?: object) {
  const accept = "application/json, text/event-stream";
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", accept };
  const response = await fetch(url + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok || !/river/i.test(text)) throw new Error(`${path}: ${text}`);
}

/** Times every other feature as a command on its own store and through a server's API, at two sizes. */
export default async function benchmark({ data }) {
  const labelled = readJsonLines(join(data, "labelled-web/pages.jsonl.gz"));
  const table: Record<string, Record<string, string>> = {};
  for (const size of [USUAL, TENFOLD]) {
    const note = (feature: string, way: string, figure: string) => {
      table[feature] = { ...table[feature], [`${way}, ${size}`]: figure };
    };
    await inScratchFolder(async (folder) => {
      mkdirSync(join(folder, "served"));
      const articles = labelled.slice(0, size);
      const site = await serveArticles(articles);
      const server = await startServe(["--data", join(folder, "served"), ...ON_LOOPBACK]);
      const ways = {
        command: ["--data", join(folder, "own"), ...ON_LOOPBACK],
        API: ["--server", server.url, "--token", server.token],
      };
      try {
        for (const [feature, args] of Object.entries(await commandsFor(folder, articles, site.url))) {
          if (feature === JUDGING) site.renew();
          for (const [way, options] of Object.entries(ways)) {
            const run = await runMeasured(process.execPath, [COMMAND, ...args, ...options, "--json"]);
            if (feature === JUDGING && !run.stdout.includes('"changed":true')) throw new Error("No item was new");
            const memory = way === "command" ? `, ${Math.round(run.megabytes)} MB` : "";
            note(feature, way, `${run.seconds.toFixed(2)} s${memory}`);
          }
        }
        for (const [feature, [path, body]] of Object.entries(REQUESTS))
          note(feature, "API", `${(await seconds(() => ask(server, path, body))).toFixed(2)} s`);
      } finally {
        await server.stop();
        site.close();
        console.table(table);
      }
    });
  }
}
