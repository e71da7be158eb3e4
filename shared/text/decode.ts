import { isUtf8 } from "node:buffer";
import { decodeBuffer, getEncoding } from "encoding-sniffer";
import { Refusal } from "./refusal.ts";

/** The name of the encodings that browsers refuse to read, since they can hide markup. */
const WITHDRAWN = "replacement";

/** Whether a label, such as "windows-1251", names an encoding that is read. */
export const isEncoding = (label: string): boolean =>
  getEncoding(Buffer.alloc(0), { userEncoding: label, defaultEncoding: "iso-2022-kr" }) !== WITHDRAWN;

/** Bytes as text, by the rules that browsers use. */
export function decodeText(bytes: Uint8Array, contentType = "", override?: string, defaultEncoding?: string): string {
  const isValid = isUtf8(bytes);
  const options = {
    userEncoding: override,
    transportLayerEncodingLabel: /charset=["']?([^"';\s]+)/i.exec(contentType)?.[1],
    defaultEncoding: isValid ? "utf-8" : defaultEncoding,
    // A declaration belongs in the first 1,024 bytes, but a browser heeds a later one too.
    maxBytes: isValid ? undefined : bytes.length,
  };
  const encoding = getEncoding(bytes, options);
  if (encoding === WITHDRAWN) {
    throw new Refusal("it declares ISO-2022-KR, ISO-2022-CN or HZ, which are not read; if that is wrong, set encoding");
  }
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    userEncoding: encoding,
    maxBytes: 0,
  });
}
