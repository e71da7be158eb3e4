import { emitKeypressEvents, type Key } from "node:readline";
import type { Grounds } from "../../shared/crawl/grounds.ts";
import type { Doubtful } from "../../shared/crawl/review.ts";
import type { Context } from "../context.ts";
import { bold, dim, table } from "../output.ts";

type Answer = "on" | "off" | "skip" | "quit";
const KEYS: Record<string, Answer> = { y: "on", n: "off", s: "skip", space: "skip", q: "quit", escape: "quit" };

export const groundsTable = (grounds: Grounds): string =>
  table(grounds.inWords.map(({ label, text }) => [`  ${label}`, text]));

const describe = (page: Doubtful): string =>
  [
    `${bold(page.title || page.url)} (now ${page.onTopic ? "on" : "off"} topic)`,
    `  ${dim(page.id)}`,
    `  ${page.excerpt}`,
    groundsTable(page),
  ].join("\n");

/** The next key that means something. Ctrl-C and Ctrl-D quit. */
function nextAnswer(): Promise<Answer> {
  const { stdin } = process;
  return new Promise((resolve) => {
    const onKey = (_: string, { name = "", ctrl }: Key): void => {
      const answer = ctrl && (name === "c" || name === "d") ? "quit" : KEYS[name];
      if (!answer) return;
      stdin.off("keypress", onKey).setRawMode(false).pause();
      resolve(answer);
    };
    emitKeypressEvents(stdin);
    stdin.on("keypress", onKey).setRawMode(true).resume();
  });
}

/** Waits for marks to take effect. A crawl that is running takes them in by itself. */
export async function awaitVerdicts({ api }: Context, topic: string): Promise<void> {
  for (const since = Date.now(); ; await api.pause(Date.now() - since)) {
    const { busy, status } = await api.call("GET /api/topics/{topic}/crawl", { params: { topic } });
    if (!busy || (status === "running" && Date.now() - since > 1000)) return;
  }
}

/** On a terminal it asks about each page. Elsewhere it lists them, for `topic mark`. */
export async function review(context: Context, topic: string, { limit }: { limit?: number }): Promise<void> {
  const { api, out } = context;
  const params = { topic };
  const pages: Doubtful[] = [];
  for await (const page of api.results(await api.call("POST /api/topics/{topic}/review", { params, body: { limit } })))
    pages.push(page);
  if (pages.length === 0) return out.note("There is nothing to review. Crawl the topic first.");
  if (out.json || !process.stdin.isTTY) {
    for (const page of pages) out.result(page, () => `${describe(page)}\n`);
    return out.json ? undefined : out.note(`Mark one with: vortal topic mark ${JSON.stringify(topic)} URL on (or off)`);
  }
  const before = (await api.call("GET /api/topics/{topic}", { params })).pages;
  let marked = 0;
  for (const [at, page] of pages.entries()) {
    out.note(
      `\n${at + 1}/${pages.length} ${describe(page)}\nOn topic? ${bold("y")} yes, ${bold("n")} no, ${bold("s")} skip, ${bold("q")} quit`,
    );
    const answer = await nextAnswer();
    if (answer === "quit") break;
    if (answer === "skip") continue;
    await api.call("POST /api/topics/{topic}/marks", { params, body: { id: page.id, onTopic: answer === "on" } });
    out.note(`Marked ${answer} topic.`);
    marked++;
  }
  await awaitVerdicts(context, topic);
  const { pages: after } = await api.call("GET /api/topics/{topic}", { params });
  out.result({ marked }, () => `\n${marked} marked. ${topic} had ${before} pages, and now has ${after}.`);
}
