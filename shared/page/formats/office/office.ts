import { escapeHtml } from "../../../text/escape.ts";
import { Refusal } from "../../../text/refusal.ts";
import { rawText } from "../../element.ts";
import { type Archive, openArchive } from "./archive.ts";
import { EXCEL_PART, excelToHtml } from "./excel.ts";
import { OPEN_DOCUMENT_PART, openDocumentToHtml } from "./open-document.ts";
import { POWERPOINT_PART, powerPointToHtml } from "./powerpoint.ts";
import { WORD_PART, wordToHtml } from "./word.ts";
import { findAll, tag } from "./xml.ts";

/** By the part that tells them apart. */
const READERS: Record<string, (archive: Archive) => Promise<string>> = {
  [WORD_PART]: wordToHtml,
  [EXCEL_PART]: excelToHtml,
  [POWERPOINT_PART]: powerPointToHtml,
  [OPEN_DOCUMENT_PART]: openDocumentToHtml,
};

async function headOf(archive: Archive): Promise<string> {
  const properties = await archive.read(archive.has("meta.xml") ? "meta.xml" : "docProps/core.xml");
  const property = (...names: string[]): string =>
    escapeHtml(names.flatMap((name) => findAll(properties, name).map(rawText))[0] ?? "");
  return `${tag("title", property("title"))}<meta name="created" content="${property("created", "creation-date")}">`;
}

/**
 * A Word, Excel, PowerPoint or OpenDocument file as HTML, so that every view of a page holds for it too. The libraries
 * for these formats each read one, and none bounds how far it inflates.
 */
export async function officeToHtml(body: Uint8Array): Promise<string> {
  const archive = await openArchive(body);
  const part = Object.keys(READERS).find(archive.has);
  if (!part) throw new Refusal("the archive is not a Word, Excel, PowerPoint or OpenDocument file");
  const html = tag("head", await headOf(archive)) + tag("body", await READERS[part]!(archive));
  return `<!doctype html>${tag("html", html)}`;
}
