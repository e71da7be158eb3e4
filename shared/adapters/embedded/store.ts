import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../node/runtime.ts";
import { FileBlobs } from "./file-blobs.ts";
import { LmdbTable } from "./lmdb-table.ts";

export function openEmbeddedStore(folder: string): Store {
  // The store holds tokens and passwords, so only its owner may enter.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const table = new LmdbTable(join(folder, "table.mdb"));
  return { table, blobs: new FileBlobs(join(folder, "blobs")), close: () => table.close() };
}
