import type { RawPage } from "../../page/read.ts";
import type { Step } from "../../ports/platform.ts";
import { decodeText } from "../../text/decode.ts";
import { Refusal } from "../../text/refusal.ts";
import type { ExtractedOffer } from "../read/extracted-offer.ts";
import { hasBuyButton, readProductPage } from "../read/product-page.ts";
import { selectedPrice } from "../read/selector.ts";
import { contradiction, omission, type Product } from "./identity.ts";

/** Throws a `Refusal` for what is not a web page, or is past the limits on one. */
export async function readOffer({ url, type, body }: RawPage, css?: string): Promise<ExtractedOffer> {
  if (!/html|text\/plain|^\s*$/i.test(type)) throw new Refusal(`${type.split(";")[0]} is not a web page`);
  const html = decodeText(body, type);
  const reading = readProductPage(html, url);
  return css ? { ...reading, ...(await selectedPrice(html, css, reading)) } : reading;
}

export interface Inspection {
  page: RawPage;
  css?: string;
  wanted: Product;
  /**
   * `found`: a stranger, which must prove that it sells the product. `named`: it did so once, and must still carry
   * the name. `given`: the user's, so only evidence against it counts. `kept`: the user has settled the matter.
   */
  standing: "found" | "named" | "given" | "kept";
}

export type Verdict = { reading: ExtractedOffer; rating?: number; objection?: string } | { unreadable: string };

/** The paper's browsing agent rates the page as a whole; the name then tells this product from its neighbours. */
async function admit(page: RawPage, wanted: Product, reading: ExtractedOffer): Promise<Verdict> {
  const sells = reading.sells || hasBuyButton(decodeText(page.body, page.type));
  if (!sells) return { reading, objection: "it offers nothing for sale" };
  if (reading.amount === null && reading.availability !== "OutOfStock") return { reading, objection: reading.doubt! };
  const [{ raterFor }, { readPage }] = await Promise.all([
    import("../../rating/rater.ts"),
    import("../../page/read.ts"),
  ]);
  const { title, blocks } = await readPage(page);
  const { relevant, rating } = raterFor({ query: wanted.product, senses: ["literal"] }).rate(
    title,
    blocks.map(({ text }) => text).join("\n"),
  );
  const identified = relevant || (wanted.gtin && reading.gtin);
  return { reading, rating, objection: identified ? undefined : "the page says too little about the product" };
}

export const inspectShop: Step<Inspection, Verdict> = {
  name: "price.inspect",
  async run({ page, css, wanted, standing }) {
    try {
      const reading = await readOffer(page, css);
      if (standing === "kept") return { reading };
      const objection =
        contradiction(wanted, reading) ?? (standing === "given" ? undefined : omission(wanted, reading));
      return standing === "found" && !objection ? await admit(page, wanted, reading) : { reading, objection };
    } catch (error) {
      if (error instanceof Refusal) return { unreadable: error.message };
      throw error;
    }
  },
};
