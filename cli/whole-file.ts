import { rmSync } from "node:fs";
import { open, rename, stat } from "node:fs/promises";
import { Refusal, reasonOf } from "../shared/text/refusal.ts";

/** Writes a file that only its owner may read. An older one of that name stays until the new one is whole. */
export async function writeWhole(path: string, parts: AsyncIterable<Uint8Array>): Promise<number> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) throw new Refusal(`${path} is a folder. Name a file.`);
  const partial = `${path}.${process.pid}.partial`;
  const file = await open(partial, "w", 0o600).catch((error: NodeJS.ErrnoException) => {
    throw new Refusal(
      `${path} could not be written: ${error.code === "ENOENT" ? "there is no such folder" : reasonOf(error)}.`,
    );
  });
  const discard = (): void => rmSync(partial, { force: true });
  // Left to itself, a signal ends the process without its exit handlers.
  const signals = ["SIGINT", "SIGTERM"].filter((signal) => process.listenerCount(signal) === 0);
  const exit = (): never => process.exit(130);
  for (const signal of signals) process.on(signal, exit);
  process.on("exit", discard);
  try {
    for await (const part of parts) await file.appendFile(part);
    await file.sync();
    await rename(partial, path);
    return (await file.stat()).size;
  } finally {
    await file.close();
    discard();
    for (const signal of signals) process.off(signal, exit);
    process.off("exit", discard);
  }
}
