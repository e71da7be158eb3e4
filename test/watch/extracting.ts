import { parseInput } from "../../shared/text/schema.ts";
import { watchSchema } from "../../shared/watch/definition.ts";
import { pickSchema } from "../../shared/watch/draft/pick/schema.ts";
import { pickStep } from "../../shared/watch/draft/steps.ts";
import { type Extraction, extract, openDocument } from "../../shared/watch/read/extract.ts";

export const define = (settings: object) =>
  parseInput(watchSchema, { name: "w", url: "https://example.org/", ...settings });

/** What a watch with these settings finds in a page, after an `earlier` one. */
export async function read(
  body: string | Buffer,
  settings: object,
  type = "text/html",
  earlier?: Extraction,
  url = "",
) {
  const definition = define(settings);
  return extract(await openDocument({ url, type, body: Buffer.from(body) }, definition), definition, earlier?.locators);
}

/** One value's text in each of the pages in turn, or why it was not found. */
export async function follow(v: object, pages: string[], type?: string) {
  const texts: string[] = [];
  let earlier: Extraction | undefined;
  for (const page of pages) {
    const now = await read(page, { values: { v } }, type, earlier);
    texts.push(now.values.v?.text ?? now.faults.v);
    if (now.values.v) earlier = now;
  }
  return texts;
}

/** A click at the ‸ in a page. */
export function click(page: string, as: string, settings: object = {}) {
  const html = page.replace(
    />([^>]*)‸/,
    (_, before) => ` data-vortal-picked="${before.replace(/\s/g, "").length}">${before}`,
  );
  return pickStep.run(pickSchema.parse({ html, as, ...settings }));
}

export const unclicked = (page: string) => page.replace("‸", "");
