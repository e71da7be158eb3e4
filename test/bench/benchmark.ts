import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** The default export of each `NAME.bench.ts`. It prints its own lines. */
export type Benchmark = (options: { data: string; rounds: number }) => Promise<void>;

/** Where peers are installed, once. */
export const PEERS = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "vortal", "peers");

function installOnce(name: string, install: (folder: string) => void) {
  const folder = join(PEERS, name);
  if (!existsSync(join(folder, "installed"))) {
    install(folder);
    writeFileSync(join(folder, "installed"), "");
  }
  return folder;
}

/** Installs Python packages apart from all others, and returns the folder of their `python` and commands. */
export function pythonPeer(name: string, requirements: string[]) {
  const folder = installOnce(name, (target) => {
    execFileSync("python3", ["-m", "venv", target]);
    execFileSync(join(target, "bin/pip"), ["install", "--quiet", ...requirements], { stdio: "inherit" });
  });
  return join(folder, "bin");
}

/** Installs a program from conda-forge, which takes micromamba, and returns its path. */
export function condaPeer(name: string) {
  const folder = installOnce(name, (target) =>
    execFileSync("micromamba", ["create", "--yes", "--quiet", "--prefix", target, "--channel", "conda-forge", name], {
      stdio: "inherit",
    }),
  );
  return join(folder, "bin", name);
}

/** Installs npm packages outside the project, and returns the folder that holds their `node_modules`. */
export function nodePeer(name: string, packages: string[]) {
  return installOnce(name, (target) =>
    execFileSync("npm", ["install", "--silent", "--prefix", target, ...packages], { stdio: "inherit" }),
  );
}

export async function seconds(work: () => unknown) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const short = (value: number) => (value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(3));

/** The median, with the least and the greatest. */
export const spread = (values: number[]) =>
  `${short(median(values))} (${short(Math.min(...values))} to ${short(Math.max(...values))})`;

/**
 * Measures each contender in turn, `rounds` times over, so that a slow spell of the machine falls on all alike.
 * Each returns its rate, and the first is the one compared with the rest. Ratios are taken within a round.
 */
export async function race(unit: string, rounds: number, contenders: Record<string, () => Promise<number>>) {
  const names = Object.keys(contenders);
  const rates = Object.fromEntries(names.map((name) => [name, [] as number[]]));
  for (let round = 0; round < rounds; round++) for (const name of names) rates[name].push(await contenders[name]());
  for (const name of names) {
    const ratios = rates[name].map((rate, round) => rates[names[0]][round] / rate);
    const ratio = name === names[0] ? "" : `; ${names[0]} is ${spread(ratios)} times as fast`;
    console.log(`  ${name.padEnd(22)} ${spread(rates[name])} ${unit}${ratio}`);
  }
  return rates;
}
