import { isUtf8 } from "node:buffer";

/** Names are in lower case. A value has a character for each byte. */
export type ResponseHeaders = Record<string, string | undefined>;

const HIGH_BYTE = /[\x80-\xff]/g;
/** Where these are repeated, the first counts. */
const SINGLE = new Set(["location", "etag", "last-modified", "retry-after"]);
/** These hold commas, so they are kept a line each. */
const BY_LINE = new Set(["set-cookie", "x-robots-tag"]);

/** Over HTTP/2, undici encodes each byte of a value as UTF-8 once more. */
function asSent(value: string): string {
  if (value.search(HIGH_BYTE) < 0) return value;
  const once = Buffer.from(value, "latin1").toString();
  return !/[\u0100-\uffff]/.test(once) && isUtf8(Buffer.from(once, "latin1")) ? once : value;
}

/** As the Fetch standard has it: the last type counts, with an earlier charset if that was given for the same type. */
function contentTypeOf(joined: string): string {
  const essenceOf = (type: string): string => type.split(";", 1)[0]!.trim().toLowerCase();
  const types = joined.split(/,\s*(?=[\w*.+-]+\/)/).filter((type) => /^[\w.+-]+\/[\w.+-]+$/.test(essenceOf(type)));
  const last = types.at(-1) ?? joined;
  return types.findLast((type) => essenceOf(type) === essenceOf(last) && /charset=/i.test(type)) ?? last;
}

/** Reads repeated headers and raw bytes as a browser does. */
export function readHeaders(received: Record<string, string | string[] | undefined>): ResponseHeaders {
  const headers: ResponseHeaders = Object.create(null);
  for (const name in received) {
    const given = received[name]!;
    const lines = typeof given === "string" ? [given] : given.filter(Boolean);
    headers[name] = asSent(SINGLE.has(name) ? (lines[0] ?? "") : lines.join(BY_LINE.has(name) ? "\n" : ", "));
  }
  if (headers["content-type"]?.includes(",")) headers["content-type"] = contentTypeOf(headers["content-type"]);
  headers.location &&= headers.location.replace(
    HIGH_BYTE,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return headers;
}
