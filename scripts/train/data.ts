import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { PageType } from "../../shared/page/page.ts";

/** A page of the WCXB benchmark (Murrough Foley 2026, CC BY 4.0), with its kind and its main text. */
export interface LabelledPage {
  url: string;
  html: string;
  kind: keyof typeof TYPE_OF_KIND;
  text: string;
  host: string;
  /** A third of the hosts are never trained on. */
  isHeldOut: boolean;
}

export const TYPE_OF_KIND = {
  article: "news",
  documentation: "docs",
  service: "company",
  forum: "forum",
  collection: "listing",
  listing: "listing",
  product: "shop",
} as const satisfies Record<string, PageType>;

export function readJsonLines<Line>(path: string): Line[] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export const hostOf = (url: string): string => URL.parse(url)?.hostname.replace(/^www\./, "") ?? "";

/** Which of `parts` parts a host falls in, by its name alone. */
export const partOf = (host: string, parts: number): number => createHash("sha256").update(host).digest()[0]! % parts;

export function modernPages(dataFolder: string): LabelledPage[] {
  type Line = { id: string; url: string; html: string; type: LabelledPage["kind"]; text: string };
  return readJsonLines<Line>(join(dataFolder, "modern-pages/pages.jsonl.gz")).map(({ id, url, html, type, text }) => {
    const host = hostOf(url) || id;
    return { url, html, kind: type, text, host, isHeldOut: partOf(host, 3) === 0 };
  });
}

/** Debian's packages of the manuals that are trained on. */
export const MANUALS = ["postgresql-doc-15", "python3.11", "git-doc", "sqlite3"];

/** The paths of at most `most` of an installed manual's pages, evenly spread. */
export function manualPages(name: string, most: number): string[] {
  const folder = join("/usr/share/doc", name);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".html"));
  if (files.length === 0) throw new Error(`${folder} has no pages. Install the Debian package of that manual.`);
  const step = Math.ceil(files.length / most);
  return files.sort().flatMap((file, at) => (at % step === 0 ? join(folder, file) : []));
}
