import type { Command } from "commander";
import { unchecked } from "../../shared/api/client.ts";
import { changeText, priceText, stockText } from "../../shared/price/compare/offer-text.ts";
import type { Offer } from "../../shared/price/compare/offers.ts";
import type { PriceView } from "../../shared/price/view.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { nameSchema } from "../../shared/text/schema.ts";
import { action, type Context } from "../context.ts";
import { readDefinitions } from "../files.ts";
import { bold, dim, table } from "../output.ts";
import { ENCODING_OPTION, RENDER_OPTION, SOURCES_HELP, sourceBatches } from "../sources.ts";

const NO_SERVER = "No server is running to keep the schedule. Start one with: vortal serve";

function ageOf(at: number | null): string {
  if (at === null) return "never";
  const minutes = Math.round((Date.now() - at) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 2880 ? `${Math.round(minutes / 60)} h ago` : `${Math.round(minutes / 1440)} days ago`;
}

const rowOf = (offer: Offer): string[] => [
  priceText(offer),
  stockText(offer),
  changeText(offer),
  offer.lowest ?? "",
  ageOf(offer.seenAt),
  offer.stale ? `${offer.url} (${offer.stale})` : offer.url,
];

function describe({ product, target, offers, rejected, problems, paused, schedule, checkedAt }: PriceView): string {
  const goal = target ? `; target ${target.amount} ${target.currency ?? ""}`.trimEnd() : "";
  return [
    `${bold(product)} ${dim(`(${paused ? "paused" : schedule}; checked ${ageOf(checkedAt)}${goal})`)}`,
    offers.length > 0 && table([["Price", "Stock", "Change", "Lowest", "Seen", "Shop"], ...offers.map(rowOf)]),
    rejected.length > 0 && table([["Rejected", "Why"], ...rejected.map(({ url, reason }) => [url, reason])]),
    problems.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

const savedText = ({ name, paused }: PriceView): string => `Saved ${name}${paused ? ", paused" : ""}.`;

async function check({ api, out }: Context, name: string, discover = false): Promise<void> {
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

async function add(context: Context, path: string, checkNow: boolean): Promise<void> {
  const { api, out } = context;
  const saved = [];
  const definitions = await readDefinitions(path);
  const names = definitions.map((body) => nameSchema.safeParse((body as { name?: unknown } | null)?.name).data);
  const twice = names.find((name, at) => name && names.indexOf(name) !== at);
  if (twice) throw new Refusal(`${path}: two price watches are named "${twice}", in whatever letter case.`);
  for (const body of definitions) {
    saved.push(
      await api.call("POST /api/prices", { body: unchecked(body) }).catch((error: unknown) => {
        throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
      }),
    );
  }
  for (const view of saved) {
    if (checkNow && !view.paused) await check(context, view.name);
    else out.result(view, savedText);
  }
  if (!saved[0]!.scheduleKept) out.note(NO_SERVER);
}

function addShopCommands(shop: Command): void {
  shop
    .command("add <name> <url>")
    .description("add a shop's page, even one that was rejected")
    .option("--css <selector>", "where its price is, in place of reading the page")
    .action(
      action(async (context, name: string, url: string, { css }: { css?: string }) => {
        const view = await context.api.call("POST /api/prices/{name}/shops", { params: { name }, body: { url, css } });
        if (view.paused) context.out.result(view, savedText);
        else await check(context, name);
      }),
    );
  shop
    .command("drop <name> <url>")
    .description("drop a shop's page, and never find it again")
    .action(
      action(async ({ api, out }, name: string, url: string) => {
        out.result(await api.call("DELETE /api/prices/{name}/shops", { params: { name }, query: { url } }), describe);
      }),
    );
}

export function addPriceCommands(program: Command): void {
  const price = program.command("price").description("read prices, and watch a product in many shops");
  price
    .command("read")
    .description("print the price, currency and stock of product pages")
    .argument("<source...>", SOURCES_HELP)
    .option(...ENCODING_OPTION)
    .option(...RENDER_OPTION)
    .option("--css <selector>", "where the price is, in place of reading the page")
    .action(
      action(async (context, given: string[], { css }: { css?: string }) => {
        const { api, out } = context;
        for await (const sources of sourceBatches(context, given)) {
          for await (const read of api.results(await api.call("POST /api/prices/read", { body: { sources, css } }))) {
            if ("error" in read) out.failure(read);
            else {
              const facts = [read.amount ?? "No price", read.currency, read.availability].filter(Boolean).join(" ");
              out.result(
                read,
                () => `${bold(facts)}  ${read.name ?? ""}\n${dim(`${read.id}: ${read.found ?? read.doubt}`)}`,
              );
            }
          }
        }
      }),
    );
  price
    .command("add <file>")
    .description("save the price watches of a YAML file, find their shops and check them")
    .option("--no-check", "only save them")
    .action(action((context, path: string, options: { check: boolean }) => add(context, path, options.check)));
  price
    .command("check <name>")
    .description("check the shops now, and send what is due")
    .option("--discover", "look for new shops too")
    .action(action((context, name: string, { discover }: { discover?: boolean }) => check(context, name, discover)));
  price
    .command("show <name>")
    .description("list the offers, cheapest first, and the pages that were rejected")
    .action(
      action(async ({ api, out }, name: string) => {
        out.result(await api.call("GET /api/prices/{name}", { params: { name } }), describe);
      }),
    );
  price
    .command("history <name>")
    .description("list each shop's changes of price and stock")
    .option("--csv", "print them as CSV")
    .action(
      action(async ({ api, out }, name: string, { csv }: { csv?: boolean }) => {
        const [operation, params] = ["GET /api/prices/{name}/history", { name }] as const;
        if (csv) return out.file(await api.request(operation, { params, query: { format: "csv" } }));
        const { series } = await api.call(operation, { params });
        out.list(
          series.flatMap(({ url, points }) => points.map((point) => ({ url, ...point }))),
          ["Time", "Price", "Stock", "Shop"],
          ({ at, url, ...point }) => [new Date(at).toISOString().slice(0, 16), priceText(point), stockText(point), url],
          "No price has been read yet.",
        );
      }),
    );
  price
    .command("list")
    .description("list the price watches")
    .action(
      action(async ({ api, out }) => {
        const { prices, scheduleKept } = await api.call("GET /api/prices");
        out.list(
          prices,
          ["Name", "Product", "State", "Cheapest", "Shops", "Checked"],
          ({ name, product, state, paused, cheapest, shops, checkedAt }) => [
            name,
            product,
            paused ? "paused" : state,
            cheapest ? `${priceText(cheapest)} at ${cheapest.shop}` : "none on sale",
            shops,
            ageOf(checkedAt),
          ],
          "There are no price watches yet. Make one with: vortal price add FILE.yaml",
        );
        if (prices.length > 0 && !scheduleKept) out.note(NO_SERVER);
      }),
    );
  price
    .command("pause <name>")
    .description("stop a price watch's scheduled checks")
    .action(
      action(async ({ api, out }, name: string) => {
        out.result(await api.call("POST /api/prices/{name}/pause", { params: { name } }), () => `Paused ${name}.`);
      }),
    );
  price
    .command("resume <name>")
    .description("check a paused price watch again")
    .action(
      action(async ({ api, out }, name: string) => {
        const resumed = await api.call("POST /api/prices/{name}/resume", { params: { name } });
        out.result(resumed, () => `Resumed ${name}.`);
        if (!resumed.scheduleKept) out.note(NO_SERVER);
      }),
    );
  price
    .command("remove <name>")
    .description("remove a price watch and its history")
    .action(
      action(async ({ api, out }, name: string) => {
        await api.call("DELETE /api/prices/{name}", { params: { name } });
        out.result({ removed: name }, () => `Removed ${name}.`);
      }),
    );
  addShopCommands(price.command("shop").description("add or drop one shop"));
}
