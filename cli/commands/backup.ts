import { gzipSync } from "node:zlib";
import type { Command } from "commander";
import { PART_BYTES } from "../../shared/backup/format.ts";
import { backupBatches, checkBackup } from "../backup-file.ts";
import { action, type Context } from "../context.ts";
import { writeWhole } from "../whole-file.ts";

async function* backupParts({ api, out }: Context): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const part of api.results(await api.call("POST /api/export"))) {
    yield Buffer.from(part, "base64");
    bytes += Buffer.byteLength(part, "base64");
    out.progress(`${(bytes / 2 ** 20).toFixed(1)} MB written`);
  }
}

async function exportTo(context: Context, path: string): Promise<void> {
  const bytes = await writeWhole(path, backupParts(context));
  context.out.result({ file: path, bytes }, () => `Wrote ${path}. It holds no tokens, keys or passwords.`);
}

async function restoreFrom({ api, out }: Context, path: string): Promise<void> {
  const total = await checkBackup(path);
  const notes = new Set<string>();
  let restored = 0;
  for await (const { subject, records } of backupBatches(path)) {
    const packed = gzipSync(JSON.stringify(records), { level: 1 });
    const parts: string[] = [];
    for (let start = 0; start < packed.length; start += PART_BYTES) {
      const body = { base64: packed.toString("base64", start, start + PART_BYTES) };
      parts.push((await api.call("POST /api/restore/parts", { body })).part);
    }
    for await (const note of api.results(await api.call("POST /api/restore", { body: { subject, parts } })))
      notes.add(note);
    restored += records.length;
    out.progress(`${restored} of ${total} records restored`);
  }
  out.result({ restored, notes: [...notes] }, () => [`Restored ${restored} records.`, ...notes].join("\n"));
}

export function addBackupCommands(program: Command): void {
  program.command("export <file>").description("write everything but the secrets to one file").action(action(exportTo));
  program
    .command("restore <file>")
    .description("load what export wrote; things of the same name are replaced, and others kept")
    .action(action(restoreFrom));
}
