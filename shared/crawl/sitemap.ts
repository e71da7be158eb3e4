import { Parser } from "htmlparser2";
import { decompress } from "../fetch/transport.ts";
import { decodeText } from "../text/decode.ts";
import { normaliseUrl } from "../text/url.ts";

/** The protocol's own limit. */
export const MAX_SITEMAP_BYTES = 50 * 1024 * 1024;

/** Reads a sitemap by its bytes alone, since servers label them in every way. */
export async function readSitemap(body: Buffer, url: string): Promise<{ pages: string[]; sitemaps: string[] }> {
  const zipped = body[0] === 0x1f && body[1] === 0x8b;
  const text = decodeText(zipped ? await decompress(body, "gzip", MAX_SITEMAP_BYTES) : body);
  const listed = { url: [] as string[], sitemap: [] as string[] };
  if (text.trimStart().startsWith("<")) {
    let entry: keyof typeof listed = "url";
    let content = "";
    new Parser(
      {
        onopentagname(name) {
          if (name === "url" || name === "sitemap") entry = name;
          content = "";
        },
        ontext(part) {
          content += part;
        },
        onclosetag(name) {
          if (name === "loc") listed[entry].push(content.trim());
        },
      },
      { xmlMode: true },
    ).end(text);
  } else listed.url = text.split(/\s+/).filter((line) => line.startsWith("http"));
  const normal = (references: string[]): string[] => references.flatMap((each) => normaliseUrl(each, url) ?? []);
  return { pages: normal(listed.url), sitemaps: normal(listed.sitemap) };
}
