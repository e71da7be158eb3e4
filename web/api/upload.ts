import type { BodyOf } from "../../shared/api/types.ts";
import { api } from "./client.ts";

type Source = BodyOf<"POST /api/read">["sources"][number];

/** What fits in a request once it is base64. */
const PART_BYTES = 2.5 * 1024 * 1024;
const MAX_FILE_BYTES = 4 * PART_BYTES;

const base64Of = (blob: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/** Sends a file in parts, and gives the source that names them. */
export async function upload(file: File): Promise<Source> {
  if (file.size === 0) throw new Error("it is empty");
  if (file.size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MB`);
  const parts: string[] = [];
  for (let at = 0; at < file.size; at += PART_BYTES) {
    const body = { base64: await base64Of(file.slice(at, at + PART_BYTES)) };
    parts.push((await api("POST /api/uploads", { body })).part);
  }
  return { kind: "upload", id: file.name, type: file.type, parts };
}
