import * as z from "zod";
import { withoutLogin } from "../fetch/login.ts";
import { acceptSources, sourcesSchema } from "../fetch/source.ts";
import { pageKey } from "../monitor/names.ts";
import { checkSelector } from "../page/select.ts";
import { checkPriceJob } from "../price/check/job.ts";
import { productSchema, shopSchema } from "../price/definition.ts";
import { readHistory } from "../price/history.ts";
import { readPricesJob } from "../price/read/job.ts";
import { needsShops } from "../price/shops/discover.ts";
import {
  addShop,
  askForSearch,
  dropShop,
  getPriceWatch,
  listPriceWatches,
  removePriceWatch,
  savePriceWatch,
  setPaused,
} from "../price/store.ts";
import { readState, summaryOf, viewOf } from "../price/view.ts";
import { csvResponse } from "../text/csv.ts";
import { Refusal } from "../text/refusal.ts";
import { choiceSchema, flagSchema, urlSchema } from "../text/schema.ts";
import { mapConcurrently } from "../work/concurrently.ts";
import { isScheduleKept } from "../work/heartbeat.ts";
import { startJob } from "../work/job.ts";
import { maybeNamedPriceWatch, priceWatchName, UNNAMED } from "./naming.ts";
import { revisionQuery, route } from "./route.ts";

export const priceRoutes = {
  "GET /api/prices": route({
    summary: "Every price watch, with its cheapest offer",
    handle: async ({ platform }) => ({
      prices: await mapConcurrently(await listPriceWatches(platform), 16, async (stored) =>
        summaryOf(await viewOf(platform, stored)),
      ),
      scheduleKept: await isScheduleKept(platform),
    }),
  }),
  "POST /api/prices": route({
    summary:
      "Save a price watch. Saving a name again changes its definition and keeps its history. With no name, it is a new one.",
    query: revisionQuery,
    body: maybeNamedPriceWatch,
    async handle({ platform, query, body }) {
      const saved = await (body.name === UNNAMED
        ? savePriceWatch(platform, { ...body, name: await priceWatchName(platform, body) }, "new")
        : savePriceWatch(platform, body, query.revision));
      return { ...(await viewOf(platform, saved)), scheduleKept: await isScheduleKept(platform) };
    },
  }),
  "POST /api/prices/read": route({
    summary: "Read the price, currency and stock of product pages",
    body: z.object({
      sources: sourcesSchema,
      css: z.string().min(1).max(500).optional(),
      product: productSchema.optional().describe("Adds `same` and `reason`: whether each page sells this product"),
    }),
    async handle({ platform, body }) {
      if (body.css) checkSelector(body.css);
      return startJob(platform, readPricesJob, { ...body, sources: await acceptSources(platform, body.sources) });
    },
  }),
  "GET /api/prices/{name}": route({
    summary: "A product's offers, cheapest first, and the pages that were rejected with the reason for each",
    handle: async ({ platform, param }) => viewOf(platform, await getPriceWatch(platform, param("name"))),
  }),
  "DELETE /api/prices/{name}": route({
    summary: "Remove a price watch and its history",
    handle: ({ platform, param }) => removePriceWatch(platform, param("name")),
  }),
  "GET /api/prices/{name}/history": route({
    summary: "Each shop's changes of price and stock, oldest first",
    query: z.object({ format: choiceSchema("json", "csv").default("json") }),
    mediaTypes: ["text/csv"],
    async handle({ platform, param, query }) {
      const { name, offers } = await viewOf(platform, await getPriceWatch(platform, param("name")));
      const series = await readHistory(
        platform,
        name,
        offers.map(({ url }) => url),
      );
      if (query.format === "json") return { series };
      const rows = series.flatMap(({ url, points }) =>
        points.map(({ at, amount, currency, availability }) => [
          new Date(at).toISOString(),
          url,
          amount,
          currency,
          availability,
        ]),
      );
      return csvResponse([["time", "url", "amount", "currency", "availability"], ...rows], name);
    },
  }),
  "POST /api/prices/{name}/pause": route({
    summary: "Stop a price watch's scheduled checks",
    handle: async ({ platform, param }) => viewOf(platform, await setPaused(platform, param("name"), true)),
  }),
  "POST /api/prices/{name}/resume": route({
    summary: "Check a paused price watch again, soon and then on its schedule",
    handle: async ({ platform, param }) => ({
      ...(await viewOf(platform, await setPaused(platform, param("name"), false))),
      scheduleKept: await isScheduleKept(platform),
    }),
  }),
  "POST /api/prices/{name}/check": route({
    summary: "Check the shops now and send what is due. `discover` also looks for new ones.",
    body: z.object({ discover: flagSchema.default(false) }),
    async handle({ platform, param, body }) {
      const { name } = (await getPriceWatch(platform, param("name"))).definition;
      const state = await readState(platform, name);
      if (body.discover || (state && needsShops(state))) await askForSearch(platform, name);
      return startJob(platform, checkPriceJob, { name, askedAt: platform.now() });
    },
  }),
  "POST /api/prices/{name}/shops": route({
    summary:
      "Add a shop's page, or say yes to a doubtful or rejected one. It is read within seconds, unless the watch is paused.",
    body: shopSchema,
    async handle({ platform, param, body }) {
      const { name, doubtful, definition } = await viewOf(platform, await getPriceWatch(platform, param("name")));
      const isIt = ({ url }: { url: string }): boolean => pageKey(url) === pageKey(body.url);
      const asked = doubtful.find(isIt);
      // A yes to a doubtful page is to the name that it showed, and leaves its selector as it is.
      const shop = asked
        ? { ...body, css: body.css ?? definition.urls.find(isIt)?.css, title: body.title ?? asked.title }
        : body;
      return viewOf(platform, await addShop(platform, name, shop));
    },
  }),
  "DELETE /api/prices/{name}/shops": route({
    summary: "Drop a shop's page, and never find it again",
    query: z.object({ url: urlSchema }),
    async handle({ platform, param, query }) {
      const { name, offers, rejected, definition } = await viewOf(
        platform,
        await getPriceWatch(platform, param("name")),
      );
      if (![...offers, ...rejected, ...definition.urls].some(({ url }) => pageKey(url) === pageKey(query.url))) {
        throw new Refusal(
          `${withoutLogin(query.url)} is not one of the shops. See them with: vortal price show ${name}`,
          "not-found",
        );
      }
      return viewOf(platform, await dropShop(platform, name, query.url));
    },
  }),
};
