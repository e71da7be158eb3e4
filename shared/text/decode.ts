import { isUtf8 } from "node:buffer";
import { decodeBuffer, getEncoding } from "encoding-sniffer";
import { Refusal } from "./refusal.ts";

/** In bytes read as Latin-1: a character of UTF-8, or else one byte that belongs to none. */
const UTF8_OR_STRAY = /(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})|([\x80-\xff])/g;
/** The name of the encodings that browsers refuse to read, since they can hide markup. */
const WITHDRAWN = "replacement";

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
const decodeAs = (bytes: Uint8Array, userEncoding: string): string =>
  decodeBuffer(bufferOf(bytes), { userEncoding, maxBytes: 4 });

/** Whether a label, such as "windows-1251", names an encoding that is read. */
export const isEncoding = (label: string): boolean =>
  getEncoding(Buffer.alloc(0), { userEncoding: label, defaultEncoding: "iso-2022-kr" }) !== WITHDRAWN;

/** Each byte that is not UTF-8 is read as windows-1252, in which it was most likely typed. So no two read alike. */
function withStrayBytes(bytes: Uint8Array): string {
  const western = decodeAs(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    "windows-1252",
  );
  const inUtf8 = (stray: string): string => Buffer.from(western[stray.charCodeAt(0)]!).toString("latin1");
  const mended = bufferOf(bytes)
    .toString("latin1")
    .replace(UTF8_OR_STRAY, (valid, stray?: string) => (stray ? inUtf8(stray) : valid));
  return decodeAs(Buffer.from(mended, "latin1"), "utf-8");
}

export interface Decoded {
  text: string;
  encoding: string;
  /** If some bytes are not of that encoding, the text with U+FFFD in their place. */
  lossy?: string;
}

/** Bytes as text, by the rules that browsers use, except that the default is UTF-8. */
export function decode(bytes: Uint8Array, contentType = "", override?: string): Decoded {
  const isValid = isUtf8(bytes);
  const encoding = getEncoding(bytes, {
    userEncoding: override,
    transportLayerEncodingLabel: /charset=["']?([^"';\s]+)/i.exec(contentType)?.[1],
    defaultEncoding: "utf-8",
    // A declaration belongs in the first 1,024 bytes, but a browser heeds a later one too.
    maxBytes: isValid ? undefined : bytes.length,
  });
  if (encoding === WITHDRAWN) {
    throw new Refusal("it declares ISO-2022-KR, ISO-2022-CN or HZ, which are not read; if that is wrong, set encoding");
  }
  const text = decodeAs(bytes, encoding);
  if (encoding !== "UTF-8") return { text, encoding, lossy: text.includes("\ufffd") ? text : undefined };
  return isValid ? { text, encoding } : { text: withStrayBytes(bytes), encoding, lossy: text };
}

export const decodeText = (bytes: Uint8Array, contentType = "", override?: string): string =>
  decode(bytes, contentType, override).text;
