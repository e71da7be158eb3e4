import type { Archive } from "./archive.ts";
import { attributeOf, cell, childAt, findAll, OFFICE_RULES, type Rules, tag, toHtml } from "./xml.ts";

export const POWERPOINT_PART = "ppt/presentation.xml";

const RULES: Rules = {
  ...OFFICE_RULES,
  sp(shape, inner) {
    const role = attributeOf(childAt(shape, "nvSpPr", "nvPr", "ph"), "type") ?? "";
    if (/^(sldNum|dt)$/.test(role)) return "";
    return /title$/i.test(role) && role !== "subTitle" ? tag("h2", inner().replace(/<\/?(p|br)>/g, " ")) : inner();
  },
  tc: (it, inner) =>
    /1|true/.test(`${it.attribute("hMerge")} ${it.attribute("vMerge")}`)
      ? ""
      : cell(inner(), { colspan: it.attribute("gridSpan"), rowspan: it.attribute("rowSpan") }),
};

export async function powerPointToHtml(archive: Archive): Promise<string> {
  const parts = await archive.relationsOf(POWERPOINT_PART);
  let html = "";
  for (const slide of findAll(await archive.read(POWERPOINT_PART), "sldId")) {
    html += tag("section", toHtml(await archive.read(parts.get(attributeOf(slide, "id")) ?? ""), RULES));
  }
  return html;
}
