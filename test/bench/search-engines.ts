import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { openEmbeddedStore } from "../../shared/adapters/embedded/store.ts";
import { startRuntime } from "../../shared/adapters/node/runtime.ts";
import { runCommand } from "../support/command.ts";
import { pythonPeer } from "./benchmark.ts";
import { PASSAGES } from "./passages.ts";

export const TOPIC = "passages";

export const peerFile = (name: string) => fileURLToPath(new URL(`peers/${name}`, import.meta.url));

type Peer = "xapian" | "fts5" | "tantivy";

/** Debian installs python3-xapian for its own Python alone. */
const pythonOf = (peer: Peer) =>
  peer === "tantivy" ? join(pythonPeer(peer, ["tantivy"]), "python") : "/usr/bin/python3";

function checkCount(engine: string, indexed: number) {
  if (indexed !== PASSAGES) throw new Error(`${engine} indexed ${indexed} of ${PASSAGES} passages`);
}

export async function indexWithVortal(folder: string, file: string, model = "none") {
  const { status, stderr, lines } = await runCommand([
    "add",
    TOPIC,
    file,
    "--json",
    "--data",
    folder,
    "--model",
    model,
  ]);
  if (status !== 0) throw new Error(stderr);
  checkCount("Vortal", lines[0].indexed);
}

/** Vortal indexes by words alone, as its peers do, unless vectors are asked for. */
type Engine = Peer | "vortal" | "vortal-with-vectors";

let scratch: string | undefined;
const built = new Map<Engine, string>();

/** Indexes the passages afresh, in a folder that lasts until the process ends. */
export async function buildIndex(engine: Engine, file: string) {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), "vortal-bench-"));
    process.on("exit", () => rmSync(scratch!, { recursive: true, force: true }));
  }
  const folder = mkdtempSync(join(scratch, engine));
  if (engine === "vortal") await indexWithVortal(folder, file);
  else if (engine === "vortal-with-vectors") await indexWithVortal(folder, file, process.env.VORTAL_MODEL);
  else
    checkCount(engine, Number(execFileSync(pythonOf(engine), [peerFile("search.py"), engine, folder, "index", file])));
  built.set(engine, folder);
  return folder;
}

/** The folder of an engine's index of the passages, which an earlier benchmark may have built. */
export const indexOf = async (engine: Engine, file: string) => built.get(engine) ?? buildIndex(engine, file);

export const openVortal = (folder: string) =>
  startRuntime(openEmbeddedStore(folder), { config: {}, log: console.error, passive: true });

/** A child process that answers a line with a line. */
export function converse(command: string, args: string[]) {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async ask(line = "") {
      child.stdin.write(`${line}\n`);
      const { value, done } = await lines.next();
      if (done) throw new Error(`${args.join(" ")} ended`);
      return value;
    },
    stop: () => child.kill(),
  };
}

export const startPeer = (peer: Peer, folder: string) =>
  converse(pythonOf(peer), [peerFile("search.py"), peer, folder, "search"]);
