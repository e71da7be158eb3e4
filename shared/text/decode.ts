import { decodeBuffer } from "encoding-sniffer";

/** Bytes as text, by the rules that browsers use, except that the default is UTF-8. */
export function decodeText(bytes: Uint8Array, contentType = ""): string {
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    transportLayerEncodingLabel: /charset=["']?([^"';\s]+)/i.exec(contentType)?.[1],
    defaultEncoding: "utf-8",
  });
}
