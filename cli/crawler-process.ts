import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Log } from "../shared/ports/platform.ts";
import type { Message, Queue } from "../shared/ports/queue.ts";
import { shipped } from "./local.ts";
import type { CommonOptions } from "./options.ts";

/** The options come first, and by this channel, since they may hold a password. */
export type Command = { options: CommonOptions } | { messages: Message[] } | "stop";

/**
 * By default glibc keeps the large buffers that a merge has freed, apart for each thread. It reads these settings only
 * when a process starts.
 */
const RETURN_FREED_MEMORY = { MALLOC_MMAP_THRESHOLD_: "131072", MALLOC_ARENA_MAX: "2" };

/**
 * Runs a server's crawls and indexing in a child process, so that searches share neither a thread nor a heap with
 * them. It starts with the first message. If it dies, the tick sends its tasks again, which starts another.
 */
export class CrawlerProcess implements Queue {
  readonly #options: CommonOptions;
  readonly #log: Log;
  #child: ChildProcess | undefined;
  #isClosed = false;

  constructor(options: CommonOptions, log: Log) {
    this.#options = options;
    this.#log = log;
  }

  async send(messages: Message[]): Promise<void> {
    if (this.#isClosed) return;
    if (!this.#child) this.#start();
    this.#tell({ messages });
  }

  /** Lets its running turns commit. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#tell("stop");
    if (this.#child) await once(this.#child, "close");
  }

  #start(): void {
    this.#child = fork(shipped("crawler.js"), {
      env: { ...RETURN_FREED_MEMORY, ...process.env },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.#child.on("error", (error) => this.#log("error", `The crawler process failed: ${error.message}`));
    this.#child.on("close", (status, signal) => {
      this.#child = undefined;
      if (!this.#isClosed) this.#log("warn", `The crawler process ended (${signal ?? status}). Its work will resume.`);
    });
    this.#tell({ options: this.#options });
  }

  #tell(command: Command): void {
    if (this.#child?.connected) this.#child.send(command);
  }
}
