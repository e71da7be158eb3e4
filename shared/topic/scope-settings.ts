import * as z from "zod";
import { listSchema } from "../text/schema.ts";

const glob = z
  .string()
  .trim()
  .max(200)
  .refine((text) => !text.includes("://"), "takes the path alone, such as /docs/**");
/** A comma within braces belongs to its glob. */
const globs = listSchema(glob, 100, /\n|[,;](?=[\s/])/);

/** "en" for en, EN, en-GB, en_US or eng. */
function languageCodeOf(text: string): string | undefined {
  const code = /^[a-z]{2,3}(?=[-_]|$)/i.exec(text)?.[0];
  const isKnown = code && new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(code);
  return isKnown ? new Intl.Locale(code).language : undefined;
}

const language = z
  .string()
  .trim()
  .refine(languageCodeOf, { error: (issue) => `"${issue.input}" is not a language code such as en or de` })
  .overwrite((text) => languageCodeOf(text) ?? text);

/** Unset, a list limits nothing. */
const optional = (list: typeof globs): z.ZodOptional<z.ZodType<string[], string[] | string>> =>
  list.unwrap().optional();

export const scopeSettings = {
  include: optional(globs).describe("Globs on the path, such as /docs/**. Only pages that match one are kept."),
  exclude: optional(globs).describe("Globs on the path. Pages that match one are left out, even if included."),
  languages: optional(listSchema(language, 50, /[\s,;]+/)).describe("The languages to keep, such as en and de"),
};
