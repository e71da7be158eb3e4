import type { Command } from "commander";
import { unchecked } from "../../shared/api/client.ts";
import type { ReplyOf } from "../../shared/api/types.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { nameSchema } from "../../shared/text/schema.ts";
import { action, type Context } from "../context.ts";
import { readDefinitions } from "../files.ts";
import { isUrlArgument } from "../url-list.ts";
import { describe, NO_SERVER, savedText } from "./price-text.ts";
import { type Settings, saveUrls } from "./price-urls.ts";
import { repeated } from "./watch-many.ts";

type Saved = ReplyOf<"POST /api/prices">;

export async function check({ api, out }: Context, name: string, discover = false): Promise<void> {
  const job = await api.call("POST /api/prices/{name}/check", { params: { name }, body: { discover } });
  for await (const checked of api.results(job)) {
    out.result(checked, () =>
      [describe(checked), ...checked.alerts.map(({ message }) => `Alert: ${message}`)].join("\n\n"),
    );
    if (checked.alerts.length === 0) continue;
    const { problems } = await api.call("GET /api/alerts", { query: { limit: 1 } });
    for (const { to, reason } of problems) out.note(`Alerts for ${to} are kept but not sent: ${reason}`);
  }
}

async function saveFile({ api }: Context, path: string): Promise<Saved[]> {
  const saved = [];
  const definitions = await readDefinitions(path);
  const names = definitions.map((body) => nameSchema.safeParse((body as { name?: unknown } | null)?.name).data);
  // The API would make a new watch of it each time that the file is added.
  if (definitions.some((body) => !Object.keys(Object(body)).some((key) => /^name$/i.test(key))))
    throw new Refusal(`${path}: name: is required`);
  const twice = names.find((name, at) => name && names.indexOf(name) !== at);
  if (twice) throw new Refusal(`${path}: two price watches are named "${twice}", in whatever letter case.`);
  for (const body of definitions) {
    saved.push(
      await api.call("POST /api/prices", { body: unchecked(body) }).catch((error: unknown) => {
        throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
      }),
    );
  }
  return saved;
}

async function add(context: Context, given: string[], checkNow: boolean, settings: Settings): Promise<void> {
  const [urls, files] = [given.filter(isUrlArgument), given.filter((entry) => !isUrlArgument(entry))];
  if (files.length > 0 && Object.keys(settings).length > 0)
    throw new Refusal(
      `These options go with addresses, and ${files[0]} is taken for a file, which holds its settings.`,
    );
  const saved = urls.length > 0 ? await saveUrls(context, urls, settings) : [];
  for (const path of files) saved.push(...(await saveFile(context, path)));
  for (const view of saved) {
    if (urls.length > 0 && checkNow && !view.paused) context.out.note(savedText(view));
    if (checkNow && !view.paused) await check(context, view.name);
    else context.out.result(view, savedText);
  }
  if (saved[0]?.scheduleKept === false) context.out.note(NO_SERVER);
}

export function addPriceAddCommand(price: Command): void {
  price
    .command("add <url-or-file...>")
    .description("watch the products of shops' pages, or save the price watches of YAML files, and check them")
    .option("--name <name>", "of the watch (default: made from the product)")
    .option("--product <name>", "what to look for in other shops (default: the page's name for it)")
    .option("--below <amount>", 'alert under this price, such as "250 USD"')
    .option("--drop <percent>", "alert on a fall of this much, such as 5%")
    .option("--every <time>", "how often to check (default: 6h)")
    .option("--discover <time>", "how often to look for other shops, or never (default: 7d)")
    .option("--notify <recipients>", "mail addresses and webhooks, separated by commas", repeated)
    .option("--no-check", "only save them")
    .action(
      action((context, given: string[], { check, ...settings }: { check: boolean }) =>
        add(context, given, check, settings),
      ),
    );
}
