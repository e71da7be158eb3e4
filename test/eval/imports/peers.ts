import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import { pythonPeer } from "../../bench/benchmark.ts";
import { runMeasured } from "../../bench/measured.ts";
import { freePort } from "../../support/free-port.ts";
import { GLOBAL_SETTINGS, TAGS } from "./changedetection-cases.ts";
import type { Case } from "./pages.ts";

/** Serves each case at /NUMBER, and stands in for ntfy. */
export interface Site {
  url: string;
  /** The cases that have been posted about since it was last asked. */
  takePosts(): number[];
}

/** A peer that has made its first check. `check` gives the cases on which it alerts. */
export interface Peer {
  file: string;
  check(): Promise<number[]>;
  stop(): Promise<unknown>;
}

/** With these variables alone, so that no proxy or setting of the shell reaches a peer. */
const isolated = (variables: Record<string, string>, ...command: string[]) => [
  "-i",
  ...Object.entries(variables).map((pair) => pair.join("=")),
  ...command,
];

async function until<T>(look: () => Promise<T>) {
  for (let tries = 0; tries < 600; tries++) {
    const found = await look().catch(() => undefined);
    if (found) return found;
    await sleep(300);
  }
  throw new Error(`Gave up waiting for ${look}`);
}

export async function startUrlwatch(folder: string, cases: Case[], site: Site): Promise<Peer> {
  const file = join(folder, "urls.yaml");
  const jobs = cases.map(({ name, settings }, at) => stringify({ name, url: `${site.url}/${at}`, ...settings }));
  writeFileSync(file, jobs.join("---\n"));
  const command = join(pythonPeer("urlwatch-css", ["urlwatch", "cssselect"]), "urlwatch");
  const files = ["--urls", file, "--config", join(folder, "config.yaml"), "--cache", join(folder, "cache.db")];
  async function check() {
    const { stdout } = await runMeasured("env", isolated({ HOME: folder, PATH: "/usr/bin:/bin" }, command, ...files));
    if (/^ERROR: /m.test(stdout)) throw new Error(stdout);
    // A change whose difference is filtered away is listed with none, which is no news.
    const changes = [...stdout.matchAll(/^CHANGED: .* \( \S+\/(\d+) \)\n-+\n(?!-{20}|\n)/gm)];
    return changes.map(([, at]) => Number(at));
  }
  await check();
  return { file, check, stop: async () => {} };
}

/** The server, with its version check off. Watches go in by its API, and the backup comes from its own page. */
export async function startChangedetection(root: string, cases: Case[], site: Site): Promise<Peer> {
  const folder = join(root, "datastore");
  mkdirSync(folder);
  const port = await freePort();
  const variables = {
    HOME: root,
    DISABLE_VERSION_CHECK: "true",
    ALLOW_IANA_RESTRICTED_ADDRESSES: "true",
    LITELLM_LOCAL_MODEL_COST_MAP: "True",
    EXPLICIT_GC_COLLECT: "false",
  };
  const program = join(pythonPeer("changedetection", ["changedetection.io"]), "changedetection.io");
  const command = isolated(variables, program, "-d", folder, "-h", "127.0.0.1", "-p", String(port), "-l", "ERROR");
  // Giving a URL keeps it from adding its two sample watches of real sites.
  await runMeasured("env", [...command, "-b", "-u", `${site.url}/0`]);
  const stored = JSON.parse(readFileSync(join(folder, "changedetection.json"), "utf8"));
  Object.assign(stored.settings.application, GLOBAL_SETTINGS);
  writeFileSync(join(folder, "changedetection.json"), JSON.stringify(stored));

  const server = spawn("env", command, { stdio: "ignore" });
  const ended = once(server, "close");
  const stop = () => (server.kill("SIGKILL") ? ended : Promise.resolve());
  const base = `http://127.0.0.1:${port}`;
  async function api(path: string, method = "GET", body?: object) {
    const headers = { "x-api-key": stored.settings.application.api_access_token, "content-type": "application/json" };
    const response = await fetch(`${base}/api/v1/${path}`, { method, headers, body: body && JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }
  async function check() {
    await sleep(1100);
    const since = Math.floor(Date.now() / 1000);
    await api("watch?recheck_all=1");
    const isChecked = (watches) => Object.values(watches).every(({ last_checked }) => last_checked >= since) && watches;
    const failed = Object.values(await until(() => api("watch").then(isChecked))).find(({ last_error }) => last_error);
    if (failed) throw new Error(`changedetection.io failed on ${failed.title}: ${failed.last_error}`);
    // Its notifications leave by a queue of their own.
    const alerted: number[] = [];
    for (let count = -1; count < alerted.length; alerted.push(...site.takePosts())) {
      count = alerted.length;
      await sleep(5000);
    }
    return alerted;
  }
  try {
    for (const uuid of Object.keys(await until(() => api("watch")))) await api(`watch/${uuid}`, "DELETE");
    for (const [title, settings] of Object.entries(TAGS)) await api("tag", "POST", { title, ...settings });
    for (const [at, { name, settings }] of cases.entries()) {
      const { source, ...rest } = settings;
      const notification_urls = [`ntfy://${new URL(site.url).host}/case-${at}?image=no`];
      await api("watch", "POST", {
        url: `${source ? "source:" : ""}${site.url}/${at}`,
        title: name,
        notification_urls,
        ...rest,
      });
    }
    await check();
    const form = await fetch(`${base}/backups/`);
    const cookie = form.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");
    const csrf_token = /name="csrf_token" value="([^"]+)/.exec(await form.text())[1];
    await fetch(`${base}/backups/request-backup`, {
      method: "POST",
      headers: { cookie },
      body: new URLSearchParams({ csrf_token }),
    });
    const name = await until(
      async () => /changedetection-backup-\d+\.zip/.exec(await (await fetch(`${base}/backups/`)).text())[0],
    );
    const file = join(root, name);
    writeFileSync(file, Buffer.from(await (await fetch(`${base}/backups/download/${name}`)).arrayBuffer()));
    return { file, check, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
