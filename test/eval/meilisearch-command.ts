// `crawl` and `search --queries` as Vortal has them, with Meilisearch holding the passages that Vortal's crawl found.
import { setTimeout as sleep } from "node:timers/promises";
import { listDocuments } from "../../shared/index/reader.ts";
import { headingOf } from "../../shared/page/passages.ts";
import { getTopic } from "../../shared/topic/store.ts";
import { openVortal } from "../bench/search-engines.ts";
import { runCommand } from "../support/command.ts";
import { readJsonLines } from "./evaluation.ts";

const [server, command, ...args] = process.argv.slice(2);
const SETTINGS = { searchableAttributes: ["heading", "title", "text"], distinctAttribute: "page" };

async function call(method: string, path: string, body?: unknown) {
  const response = await fetch(server + path, {
    method,
    body: JSON.stringify(body),
    headers: { "content-type": "application/json" },
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function change(method: string, path: string, body?: unknown) {
  const { taskUid } = await call(method, `/indexes/site${path}`, body);
  for (; ; await sleep(100)) {
    const { status, error } = await call("GET", `/tasks/${taskUid}`);
    if (status === "failed") throw new Error(error.message);
    if (status === "succeeded") return;
  }
}

function recordsOf({ url, title, text, passages }) {
  const lead = { page: url, url, title, heading: title, text: text.slice(0, passages[0]?.start) };
  const sections = passages.map((passage, at) => ({
    page: url,
    url: passage.anchor ? `${url}#${passage.anchor}` : url,
    title,
    heading: headingOf(text, passage),
    text: text.slice(passage.start + passage.heading, passages[at + 1]?.start),
  }));
  return lead.text ? [lead, ...sections] : sections;
}

async function crawl() {
  const { status, stdout, stderr, lines } = await runCommand([command, ...args]);
  if (status !== 0) throw new Error(stderr);
  const { platform, close } = openVortal(process.env.VORTAL_DATA);
  const { documents } = await listDocuments(platform, (await getTopic(platform, lines.at(-1).topic)).id, Infinity);
  await close();
  await change("PATCH", "/settings", SETTINGS);
  await change("DELETE", "/documents");
  await change(
    "POST",
    "/documents?primaryKey=id",
    documents.flatMap(recordsOf).map((record, id) => ({ id, ...record })),
  );
  process.stdout.write(stdout);
}

async function search() {
  for (const { _id, text } of readJsonLines(args[args.indexOf("--queries") + 1])) {
    const { hits } = await call("POST", "/indexes/site/search", { q: text, limit: 10, attributesToRetrieve: ["url"] });
    console.log(JSON.stringify({ id: _id, hits }));
  }
}

await (command === "crawl" ? crawl() : search());
