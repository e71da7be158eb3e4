import type { Archive } from "./archive.ts";
import { attributeOf, cell, childAt, findAll, OFFICE_RULES, omitted, type Rules, tag, toHtml } from "./xml.ts";

export const WORD_PART = "word/document.xml";

/** A style's id is in its author's language, and its name always in English. */
async function headingsByStyle(archive: Archive): Promise<Map<string | undefined, string>> {
  const headings = findAll(await archive.read("word/styles.xml"), "style").flatMap((style) => {
    const named = /^(?:title|heading ([1-6]))$/i.exec(attributeOf(childAt(style, "name"), "val") ?? "");
    return named ? [[attributeOf(style, "styleId"), `h${named[1] ?? 1}`] as const] : [];
  });
  return new Map(headings);
}

/** As it reads with its tracked changes accepted. */
export async function wordToHtml(archive: Archive): Promise<string> {
  const [headings, links] = [await headingsByStyle(archive), await archive.relationsOf(WORD_PART)];
  const rules: Rules = {
    ...OFFICE_RULES,
    p: (paragraph, inner) => tag(headings.get(attributeOf(childAt(paragraph, "pPr", "pStyle"), "val")) ?? "p", inner()),
    tc: (it, inner) => cell(inner(), { colspan: attributeOf(childAt(it, "tcPr", "gridSpan"), "val") }),
    gridBefore: (skipped) => cell("", { colspan: attributeOf(skipped, "val") }),
    hyperlink: (link, inner) => tag("a", inner(), { href: links.get(attributeOf(link, "id")) }),
    noBreakHyphen: () => "-",
    moveFrom: omitted,
    rt: omitted,
  };
  let html = "";
  for (const part of [WORD_PART, "word/footnotes.xml", "word/endnotes.xml"])
    html += toHtml(await archive.read(part), rules);
  return html;
}
