import { hash } from "node:crypto";
import type { Watch } from "../definition.ts";

/**
 * Scripts, comments and attributes. A class alone is common and seldom differs, so it is quicker to leave it in.
 * From a textarea on, what looks like a tag may be text, so the rest is kept.
 */
const UNREAD =
  /<(?:script\b[^<]*(?:<(?!\/?script)[^<]*){0,2000}<\/script>|!--[^<>]*-->|((?:textarea|xmp|plaintext).*)|([a-z][a-z\d]*) (?!class="[^"<>]*">)[^<>]*>)/gis;

export const digestOf = (data: string | Buffer): string => hash("sha256", data, "base64url").slice(0, 22);

/**
 * The same for two pages only if the watch would read the same in both. It leaves out the markup that cannot affect
 * the watch, where most pages differ between two requests, and takes a fraction of the time that parsing does.
 */
export function pageDigest({ type, body }: { type: string; body: Buffer }, watch: Watch): string {
  const { css, ignore, values, revision } = watch;
  const readsTextAlone =
    !css && ignore.length === 0 && Object.values(values).every((it) => !(it.css ?? it.row ?? it.json));
  const read = readsTextAlone && /^text\/html/i.test(type) ? body.toString("latin1").replace(UNREAD, "<$1$2>") : body;
  return digestOf(`${revision} ${type} ${digestOf(read)}`);
}
