import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { DecodeStream } from "encoding-sniffer";
import { type SourceMetadata, sourceMetadataSchema } from "../shared/fetch/source-metadata.ts";
import { decodeText } from "../shared/text/decode.ts";
import { Refusal, reasonOf } from "../shared/text/refusal.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function unreadable(path: string, error: unknown): Refusal {
  return new Refusal(
    `${path} could not be read: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? reasonOf(error)}.`,
  );
}

export function readBytes(path: string): Promise<Buffer> {
  return readFile(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
}

/** What a YAML or JSON file holds: each document, and each entry of a document that is a list. */
export async function readDefinitions(path: string): Promise<unknown[]> {
  const { parseAllDocuments } = await import("yaml");
  // Editors indent with tabs, and text copied from a web page brings no-break spaces and code fences. YAML takes none.
  const text = decodeText(await readBytes(path))
    .replace(/\r\n?/g, "\n")
    .replace(/^[ \t\u00a0]+/gm, (indent) => indent.replaceAll("\t", "  ").replaceAll("\u00a0", " "))
    .replace(/([:,-])\u00a0/g, "$1 ")
    .replace(/^```.*$/gm, "");
  const definitions = parseAllDocuments(text).flatMap((document) => {
    // The rest of the message quotes the lines at fault, which may hold a password.
    if (document.errors[0]) throw new Refusal(`${path}: ${document.errors[0].message.replace(/:?\n.*/s, "")}`);
    return document.toJS() ?? [];
  });
  if (definitions.length === 0) throw new Refusal(`${path} is empty.`);
  return definitions;
}

/** The lines of a file that are not blank, read as they are needed. */
export async function* readLines(path: string): AsyncGenerator<[line: string, number: number]> {
  const decoded = new DecodeStream({ defaultEncoding: "utf-8" });
  createReadStream(path, { highWaterMark: 1 << 20 })
    .on("error", (error) => decoded.destroy(unreadable(path, error)))
    .pipe(decoded);
  let number = 0;
  for await (const line of createInterface({ input: decoded, crlfDelay: Infinity })) {
    number++;
    if (line.trim()) yield [line, number];
  }
}

export interface TextRecord {
  id: string;
  title: string;
  text: string;
  url?: string;
  metadata?: SourceMetadata;
}

function recordOf(line: string): TextRecord {
  const parsed: unknown = JSON.parse(line);
  const fields: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(parsed ?? {})) fields[name.toLowerCase()] = value;
  const { _id, id = _id, title, text, url } = fields;
  const given = _id ?? id;
  if (typeof given !== "string" && typeof given !== "number") throw new Error('the record has no "_id"');
  if (text == null && title == null) throw new Error('the record has no "text"');
  return {
    id: String(given),
    title: String(title ?? ""),
    text: String(text ?? ""),
    url: url ? String(url) : undefined,
    // Only an export's: another file may mean something else by "type" or "relevance".
    metadata: "storedat" in fields ? sourceMetadataSchema.safeParse(parsed).data : undefined,
  };
}

/** The `{_id, title, text, url}` records of a JSON Lines file. */
export async function* readRecords(path: string): AsyncGenerator<TextRecord> {
  for await (const [line, number] of readLines(path)) {
    let record: TextRecord;
    try {
      record = recordOf(line);
    } catch (error) {
      throw new Refusal(
        `${path}, line ${number}: ${reasonOf(error)}. Each line is one {"_id", "title", "text"} object.`,
      );
    }
    yield record;
  }
}
