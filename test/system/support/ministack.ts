import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { pythonPeer } from "../../bench/benchmark.ts";
import { startGateway } from "../../support/aws-gateway.ts";
import { freePort } from "../../support/free-port.ts";

const VERSION = "1.4.21";

export interface DeployedStack {
  /** The API, with a final slash. */
  url: string;
  token: string;
  /** The emulator. */
  endpoint: string;
  /** What the emulator and the queues' functions have logged. */
  logFile: string;
}

/** The folder of the Node that Lambda runs, where .ci/run installs it. */
function node24() {
  if (Number.parseInt(process.versions.node, 10) === 24) return dirname(process.execPath);
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "vortal/node24/bin");
  if (existsSync(folder)) return folder;
  throw new Error(
    `The emulated stack needs Node 24. Run the tests with it, or install it in ${folder} as .ci/run does.`,
  );
}

/** Starts MiniStack and deploys Vortal to it as a user would, with these options of `npm run deploy:local`. */
export async function deployToMiniStack(options: string[]) {
  const python = join(pythonPeer(`ministack-${VERSION}`, [`ministack==${VERSION}`]), "python");
  const folder = mkdtempSync(join(tmpdir(), "vortal-ministack-"));
  const logFile = join(folder, "log");
  const gateway = await startGateway(() => endpoint);
  const port = await freePort();
  const endpoint = `http://127.0.0.1:${port}`;
  const env = {
    ...process.env,
    PATH: `${node24()}${delimiter}${process.env.PATH}`,
    GATEWAY_PORT: String(port),
    BIND_HOST: "127.0.0.1",
    MINISTACK_HOST: "127.0.0.1",
    IOT_MTLS_ENABLED: "0",
    SFTP_ENABLED: "0",
    LAMBDA_EXECUTOR: "local",
    // Keeps it from tidying up the containers of any other MiniStack.
    DOCKER_HOST: `unix://${folder}/no-docker`,
    TMPDIR: folder,
    // The functions inherit these.
    AWS_ENDPOINT_URL: gateway.url,
    AWS_ENDPOINT_URL_S3: gateway.url,
  };
  const log = openSync(logFile, "w");
  const emulator = spawn(python, ["-m", "ministack"], { env, stdio: ["ignore", log, log] });
  const exited = once(emulator, "exit");

  /** Rejects if a function made a call that its role does not allow. */
  async function stop() {
    // The functions end when their input closes.
    emulator.kill("SIGKILL");
    await exited;
    gateway.close();
    rmSync(folder, { recursive: true, force: true });
    if (gateway.denied.size > 0) throw new Error(`Not granted in infra/grants.ts:\n${[...gateway.denied].join("\n")}`);
  }

  try {
    while (!(await fetch(`${endpoint}/_ministack/health`).catch(() => undefined))?.ok) {
      if (emulator.exitCode !== null) throw new Error(`MiniStack did not start: ${readFileSync(logFile, "utf8")}`);
      await sleep(100);
    }
    const command = ["run", "--silent", "deploy:local", "--", "--json", "--endpoint", endpoint, ...options];
    const { stdout } = await promisify(execFile)("npm", command);
    return { stack: { ...JSON.parse(stdout), endpoint, logFile } as DeployedStack, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
