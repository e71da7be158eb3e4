import type { Command } from "commander";
import { action, type Context } from "../context.ts";
import { repeated } from "../options.ts";

/** Sends the alerts of a topic's saved searches now, as a server would within minutes. */
export async function checkSavedSearches({ api }: Context, topic: string): Promise<void> {
  const params = { topic };
  if ((await api.call("GET /api/topics/{topic}/saved-searches", { params })).searches.length === 0) return;
  for await (const _ of api.results(await api.call("POST /api/topics/{topic}/saved-searches/check", { params })));
}

export function addSavedSearchCommands(program: Command): void {
  const saved = program.command("saved").description("be told of new pages that match a search");
  saved
    .command("add <topic> <name> <query...>")
    .description("save a search; pages that match it now are not reported")
    .option("--notify <recipient>", "an address or a webhook's name (default: the default recipients)", repeated)
    .action(
      action(async ({ api, out }, topic: string, name: string, words: string[], { notify }: { notify?: string[] }) => {
        const body = { name, q: words.join(" "), notify };
        const search = await api.call("POST /api/topics/{topic}/saved-searches", { params: { topic }, body });
        out.result(search, () => `Saved ${search.name}. New matches are reported after each crawl or refresh.`);
      }),
    );
  saved
    .command("list <topic>")
    .description("list a topic's saved searches")
    .action(
      action(async ({ api, out }, topic: string) => {
        const { searches } = await api.call("GET /api/topics/{topic}/saved-searches", { params: { topic } });
        const none = `There are none yet. Save one with: vortal saved add ${topic} NAME QUERY`;
        out.list(searches, ["Name", "Query", "Notify"], ({ name, q, notify }) => [name, q, notify.join(", ")], none);
      }),
    );
  saved
    .command("remove <topic> <name>")
    .description("remove a saved search")
    .action(
      action(async ({ api, out }, topic: string, name: string) => {
        await api.call("DELETE /api/topics/{topic}/saved-searches/{name}", { params: { topic, name } });
        out.result({ removed: name }, () => `Removed ${name}.`);
      }),
    );
}
