import { API, type Case, EDITS as E, FEED, NOTICE, PRODUCT, SHOP } from "./pages.ts";

export const GLOBAL_SETTINGS = { global_ignore_text: ["visitors today"], global_subtractive_selectors: [".advert"] };
export const TAGS = { prices: { include_filters: [".price"] } };

const on = (page, name, settings, ...edits): Case => ({ name, page, settings, edits });
const below = (value: string) => ({ field: "extracted_number", operator: "<", value });

export const CASES: Case[] = [
  on(SHOP, "whole page", {}, E.markup, E.stock, E.reordered),
  on(SHOP, "global settings", {}, E.advert, E.visits, E.footer),
  on(SHOP, "two selectors", { include_filters: [".stock", "//tr[td='Gulf']"] }, E.baltic, E.gulf, E.stock),
  on(SHOP, "attribute", { include_filters: ["xpath://a[@id='manual']/@href"] }, E.version, E.link, E.price),
  on(SHOP, "removed parts", { subtractive_selectors: ["footer", "//table"] }, E.footer, E.gulf, E.added),
  on(SHOP, "ignored lines", { ignore_text: ["/^\\s*served by \\w+/i", "PRICE:"] }, E.footer, E.price, E.version),
  on(SHOP, "trigger", { trigger_text: ["in stock"] }, E.price, E.stock, E.gulf),
  on(SHOP, "blocking text", { text_should_not_be_present: ["/sold\\s+out/"] }, E.gulf, E.stock, E.baltic),
  on(SHOP, "extracted text", { extract_text: ["/(?<=version )[\\d.]+/"] }, E.price, E.version, E.link),
  on(SHOP, "kept lines", { extract_lines_containing: ["baltic", "price"] }, E.gulf, E.baltic, E.price),
  on(SHOP, "sorted", { include_filters: ["#news"], sort_text_alphabetically: true }, E.reordered, E.added, E.price),
  on(SHOP, "unique lines", { include_filters: ["#news"], check_unique_lines: true }, E.removed, E.restored, E.added),
  on(SHOP, "additions", { filter_text_removed: false, filter_text_replaced: false }, E.removed, E.added, E.markup),
  on(
    SHOP,
    "condition",
    { include_filters: [".price"], conditions: [below("100")] },
    ["120", "110"],
    ["110", "90"],
    E.gulf,
  ),
  on(SHOP, "tag", { tag: "prices" }, E.stock, E.price, E.added),
  on(SHOP, "source", { source: true, include_filters: [".stock"] }, E.price, E.markup, E.stock),
  on(SHOP, "muted", { notification_muted: true }, E.price, E.stock, E.added),
  on(
    API,
    "json path",
    { include_filters: ["json:$.ships[?(@.name=='Ada')].berth"] },
    E.berthOfBea,
    E.berthOfAda,
    E.tide,
  ),
  on(
    API,
    "jq",
    { include_filters: ["jq:.ships[] | select(.docked == false) | {name, berth}"] },
    E.berthOfAda,
    E.berthOfBea,
    E.footer,
  ),
  {
    ...on(
      API,
      "post",
      { method: "POST", body: '{"port":1}', headers: { "X-Key": "k" }, ignore_text: ['"served":'] },
      E.footer,
      E.tide,
      E.berthOfAda,
    ),
    admits: ({ method, headers, body }) => method === "POST" && headers["x-key"] === "k" && body === '{"port":1}',
  },
  on(FEED, "feed titles", { include_filters: ["//item/title"] }, E.postText, E.post, ["Daily", "Hourly"]),
  on(
    FEED,
    "feed",
    {},
    E.post,
    ["<channel>", "<channel> "],
    ["</channel>", "<item><title>Fog</title><guid>d</guid></item></channel>"],
  ),
  on(NOTICE, "plain text", { ignore_text: ["/^#/"] }, E.footer, ["Lock: open", "Lock: shut"], ["Pier: ", "Pier:  "]),
  on(PRODUCT, "embedded json", { include_filters: ["json:$..price"] }, E.footer, E.price, ["cast", "made"]),
  on(PRODUCT, "restock", { processor: "restock_diff" }, ["cast", "made"], E.price, ["ships", "boats"]),
];
