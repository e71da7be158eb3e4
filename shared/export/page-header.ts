import * as z from "zod";
import { sourceMetadataSchema } from "../fetch/source-metadata.ts";
import { urlSchema } from "../text/schema.ts";
import { MAX_URL_LENGTH } from "../text/url.ts";

/** Vortal's own field in a WARC record's header. The standard has other readers pass over it. */
export const PAGE_HEADER = "Vortal-Page";

const pageHeaderSchema = sourceMetadataSchema.extend({
  id: z.string().min(1).max(MAX_URL_LENGTH),
  url: urlSchema.optional(),
  /** Only of a page with no stored copy, whose record holds its main text. */
  title: z.string().optional(),
});
export type PageHeader = z.output<typeof pageHeaderSchema>;

/** As JSON in ASCII, which every reader takes. */
export const writePageHeader = (page: PageHeader): string =>
  JSON.stringify(page).replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

export function readPageHeader(value: string | null | undefined): PageHeader | undefined {
  try {
    return value ? pageHeaderSchema.parse(JSON.parse(value)) : undefined;
  } catch {
    return undefined;
  }
}
