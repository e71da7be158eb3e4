import type { Command } from "commander";
import { priceText, stockText } from "../../shared/price/compare/offer-text.ts";
import type { PriceRead } from "../../shared/price/read/job.ts";
import { action } from "../context.ts";
import { bold, dim } from "../output.ts";
import { ENCODING_OPTION, RENDER_OPTION, SOURCES_HELP, sourceBatches } from "../sources.ts";
import { addPriceAddCommand, check } from "./price-add.ts";
import { ageOf, describe, NO_SERVER, savedText } from "./price-text.ts";

function readText({
  id,
  name,
  amount,
  currency,
  availability,
  found,
  doubt,
  same,
  doubtful,
  reason,
}: PriceRead): string {
  const facts = [amount ?? "No price", currency, availability].filter(Boolean).join(" ");
  const verdict = same ? "The same product" : doubtful ? "Doubtful" : "Not the product";
  return `${bold(facts)}  ${name ?? ""}\n${reason ? `${verdict}: ${reason}\n` : ""}${dim(`${id}: ${found ?? doubt}`)}`;
}

function addShopCommands(shop: Command): void {
  shop
    .command("add <name> <url>")
    .description("add a shop's page, or say yes to a doubtful or rejected one")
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
    .option("--product <name>", "also say whether each page sells this product")
    .action(
      action(async (context, given: string[], { css, product }: { css?: string; product?: string }) => {
        const { api, out } = context;
        for await (const sources of sourceBatches(context, given)) {
          for await (const read of api.results(
            await api.call("POST /api/prices/read", { body: { sources, css, product } }),
          )) {
            if ("error" in read) out.failure(read);
            else out.result(read, readText);
          }
        }
      }),
    );
  addPriceAddCommand(price);
  price
    .command("check <name>")
    .description("check the shops now, and send what is due")
    .option("--discover", "look for new shops too")
    .action(action((context, name: string, { discover }: { discover?: boolean }) => check(context, name, discover)));
  price
    .command("show <name>")
    .description("list the offers, cheapest first, and the pages that are doubtful or were rejected")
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
          ({ name, product, state, paused, cheapest, shops, doubtful, checkedAt }) => [
            name,
            product,
            paused ? "paused" : state,
            cheapest ? `${priceText(cheapest)} at ${cheapest.shop}` : "none on sale",
            doubtful > 0 ? `${shops} (${doubtful} to confirm)` : shops,
            ageOf(checkedAt),
          ],
          "There are no price watches yet. Make one with: vortal price add URL",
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
