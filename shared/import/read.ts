import { gunzipSync } from "node:zlib";
import { decodeText } from "../text/decode.ts";
import { Refusal } from "../text/refusal.ts";
import { readChangedetection } from "./changedetection/backup.ts";
import { condense, MAX_SETTINGS_BYTES, tooLarge } from "./condense.ts";
import type { Drafts } from "./draft.ts";
import { type Candidate, candidateOf } from "./fit.ts";
import { readList } from "./list.ts";
import { type Fields, fieldsOf } from "./loose.ts";
import { readOpml } from "./opml.ts";
import { readJobs } from "./urlwatch/jobs.ts";

export type Format = "changedetection.io" | "urlwatch" | "opml" | "list";

export interface Contents {
  format: Format;
  candidates: Candidate[];
  notes: string[];
}

/** What a reply can list, with its notes. */
const MAX_WATCHES = 10_000;
const KINDS = "a changedetection.io backup, urlwatch's or webchanges' jobs, OPML or a list of addresses";

function unpacked(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_SETTINGS_BYTES });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : new Refusal("The file is a damaged gzip file.");
  }
}

function backupIn(text: string): Fields {
  try {
    const parsed = fieldsOf(JSON.parse(text));
    return "uuid" in parsed ? { watching: { [String(parsed.uuid)]: parsed } } : parsed;
  } catch {
    throw new Refusal("The file starts as changedetection.io's JSON does, but is damaged.");
  }
}

async function draftsIn(text: string): Promise<[Format, Drafts]> {
  const isObject = /^\s*\{/.test(text);
  if (isObject && /"(watching|uuid|app_guid)"\s*:/.test(text))
    return ["changedetection.io", readChangedetection(backupIn(text))];
  if (/<opml[\s>]/i.test(text)) return ["opml", readOpml(text)];
  if (
    /^[-{ ]*(url|navigate|command|kind):( +\S|\s+[ \t]\S)|^[-[{ ]*"(url|navigate|command)":|^[-[ ]*\{.*\burl"?:/m.test(
      text,
    )
  )
    return ["urlwatch", readJobs(text)];
  if (isObject || /^\s*<|\0/.test(text)) throw new Refusal(`The file is not ${KINDS}.`);
  return ["list", await readList(text)];
}

/** The watches in a file, whose kind is told from its content. Nothing in it is run, and nothing is fetched. */
export async function readImport(bytes: Uint8Array): Promise<Contents> {
  const file = await condense(new Blob([unpacked(bytes) as Uint8Array<ArrayBuffer>]));
  const [format, { drafts, notes }] = await draftsIn(decodeText(new Uint8Array(await file.arrayBuffer())));
  if (drafts.length === 0) throw new Refusal(`The file holds no watch. It can be ${KINDS}.`);
  if (drafts.length > MAX_WATCHES) throw new Refusal("One import takes 10,000 watches. Split the file.", "too-large");
  const candidates: Candidate[] = [];
  for (const [place, draft] of drafts.entries()) candidates.push(await candidateOf(draft, place));
  return { format, candidates, notes };
}
