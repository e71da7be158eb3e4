import type { Page } from "playwright-core";
import { html } from "../../support/site.ts";

export const SHIPPING = {
  "/": html("Shipping news", "Freight and shipping, from the VLCC to the ferry.", [
    "/rates",
    "/ferry",
    "/fort",
    "/soup",
  ]),
  "/rates": html("Tanker rates climb", "A VLCC earns more as freight for crude oil rises. Few tankers are open."),
  "/ferry": html("An electric ferry", "Shipping freight on a battery: each electrode and cell holds its voltage."),
  "/fort": html(
    "The harbour fort",
    "Shipping and freight passed the battery, its artillery guns and missile launcher.",
  ),
  "/soup": html("Fish soup", "Simmer onions, potatoes and haddock in milk."),
};

export const resultsOf = (page: Page) => page.getByRole("list", { name: "Results" }).getByRole("heading");
