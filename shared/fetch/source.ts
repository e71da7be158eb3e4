import * as z from "zod";
import type { Platform } from "../ports/platform.ts";
import { isEncoding } from "../text/decode.ts";
import { Refusal } from "../text/refusal.ts";
import { urlSchema } from "../text/schema.ts";
import { deleteParts, joinParts, partSchema } from "../work/uploads.ts";
import { keepForJob, loginsIn, withoutLogin } from "./login.ts";
import { renderSchema } from "./render-setting.ts";
import { sourceMetadataSchema } from "./source-metadata.ts";

const id = z.string().min(1).max(2048);
const encoding = z.string().trim().refine(isEncoding, "must be an encoding such as windows-1251").optional();
/** Where the bytes or the text came from. Nothing is fetched from there. */
const provenance = { url: urlSchema.optional(), metadata: sourceMetadataSchema.optional() };
const file = { id, type: z.string().max(200), encoding, ...provenance };

/** Something to read: a URL to fetch, a file's bytes, or a record that is text already. */
export const sourceSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("url"), id, url: urlSchema, encoding, render: renderSchema.optional() }),
  z.object({ kind: z.literal("file"), ...file, base64: z.string() }),
  z
    .object({ kind: z.literal("upload"), ...file, parts: z.array(partSchema).min(1) })
    .describe("A file too large for a request, sent to POST /api/uploads in parts"),
  z.object({ kind: z.literal("record"), id, title: z.string(), text: z.string(), ...provenance }),
]);
export type GivenSource = z.output<typeof sourceSchema>;

export const sourcesSchema = z.array(sourceSchema).min(1).max(20_000);

/** A source as a job keeps it. `login` names the secret that took the place of the password in its address. */
export type Source = Exclude<GivenSource, { kind: "upload" }> & { login?: string };

export type UrlSource = Extract<Source, { kind: "url" }>;

/** How a job reports a source that it could not read, beside the results of those that it could. */
export interface SourceFailure {
  id: string;
  error: string;
}

/** Parameter Store takes about three writes a second, and a request must end within 29. */
const MAX_LOGINS = 30;
/** Two files of the largest size. They are held in memory, and copied to the job's input. */
const MAX_PARTS = 8;

/** Readies a request's sources to be a job's input: passwords move to Secrets, and uploaded files are joined. */
export async function acceptSources(platform: Platform, given: GivenSource[]): Promise<Source[]> {
  const parts = given.flatMap((source) => (source.kind === "upload" ? source.parts : []));
  const logins = given.map((source) => JSON.stringify(loginsIn(source.kind === "url" ? [source.url] : [])));
  const distinct = new Set(logins.filter((login) => login !== "{}"));
  if (parts.length > MAX_PARTS || distinct.size > MAX_LOGINS) {
    throw new Refusal(`A request may name ${MAX_PARTS} uploaded parts and ${MAX_LOGINS} passwords.`, "too-large");
  }
  const owners = new Map<string, string>();
  for (const login of distinct) owners.set(login, await keepForJob(platform, JSON.parse(login)));
  const sources: Source[] = [];
  for (const [at, source] of given.entries()) {
    const id = withoutLogin(source.id);
    const address = source.url && { url: withoutLogin(source.url) };
    if (source.kind === "upload") {
      const { parts, ...file } = source;
      sources.push({
        ...file,
        kind: "file",
        id,
        ...address,
        base64: (await joinParts(platform, parts)).toString("base64"),
      });
    } else {
      sources.push({ ...source, id, ...address, login: owners.get(logins[at]!) });
    }
  }
  if (parts.length > 0) await deleteParts(platform, parts);
  return sources;
}
