import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { downloadBar, Output } from "../cli/output.ts";
import { accountRegion, hasSesIdentity, readAccountParameter } from "../shared/adapters/aws/account.ts";
import { clientOptions } from "../shared/adapters/aws/client-options.ts";
import { BROWSER_SECRET, secretsPathOf } from "../shared/adapters/aws/deployment.ts";
import { readFirstToken } from "../shared/adapters/aws/first-token.ts";
import { parameterSecrets } from "../shared/adapters/aws/parameter-secrets.ts";
import { download } from "../shared/adapters/model/download.ts";
import { modelSourceOf } from "../shared/adapters/model/files.ts";
import { isEndpoint } from "../shared/fetch/browser/source.ts";
import { Refusal, reasonOf } from "../shared/text/refusal.ts";
import { LOCAL_DEFAULTS, useEmulator } from "./local.ts";
import { hasService } from "./regions.ts";
import { isSenderKnown, parseSettings, type Settings, settingsParameter, settingsSchema } from "./settings.ts";
import type { Outputs } from "./stack.ts";

const BOOTSTRAP_PARAMETER = "/cdk-bootstrap/hnb659fds/version";
const MEMORY_ADVICE =
  "If that names MemorySize, the account allows a function less memory: give the figure named there as --memory.";

function readOptions(): { given: Record<string, unknown>; json: boolean; browser?: string } {
  const command = new Command("npm run deploy --").description(
    "Deploy Vortal to AWS. An option that is left out keeps its last value.",
  );
  for (const [key, schema] of Object.entries(settingsSchema.shape)) {
    command.option(schema.safeParse(undefined).data === false ? `--${key}` : `--${key} <value>`, schema.description);
  }
  command.options.find((option) => option.name() === "model")!.env("VORTAL_MODEL");
  command.option("--no-sender-verified", "take that back");
  command.option("--browser <value>", "the DevTools endpoint of a browser to render pages in, or own");
  command.option("--json", "print the URL and the first token as JSON");
  command.exitOverride(({ exitCode }) => process.exit(exitCode && 2)).parse();
  const values = command.options
    .filter(({ negate }) => !negate)
    .map((option) => [option.name(), command.getOptionValue(option.attributeName())]);
  const { json = false, browser, ...given } = Object.fromEntries(values.filter(([, value]) => value !== undefined));
  if (browser !== undefined && browser !== "own" && !isEndpoint(browser))
    throw new Refusal("--browser takes a ws://, wss://, http:// or https:// address, or own.");
  return { given, json, browser };
}

async function settle(given: Record<string, unknown>): Promise<Settings> {
  const { name, local, endpoint } = parseSettings({ ...LOCAL_DEFAULTS, ...given });
  if (given.endpoint && !local) throw new Refusal("--endpoint names an emulator. Give it to npm run deploy:local.");
  if (local) useEmulator(endpoint!);
  const last = await readAccountParameter(settingsParameter(name)).catch((error: unknown) => {
    const fix = local
      ? "Start it with: docker compose -f infra/compose.yaml up -d"
      : "Set AWS_PROFILE and AWS_REGION, and sign in.";
    throw new Error(
      `${local ? `The emulator at ${endpoint}` : "AWS"} could not be reached: ${reasonOf(error)}. ${fix}`,
    );
  });
  const before: Partial<Settings> = JSON.parse(last ?? "{}");
  if (given.sender !== undefined && given.sender !== before.sender) delete before["sender-verified"];
  const settings = parseSettings({ ...(local && LOCAL_DEFAULTS), ...before, ...given });
  const hasSes = !local && hasService("SES", await accountRegion());
  const isKnown = await isSenderKnown(settings, before, async (address) => hasSes && hasSesIdentity(address));
  return { ...settings, "sender-verified": isKnown };
}

function cdk(command: string, ...args: string[]): void {
  const program = createRequire(import.meta.url).resolve("aws-cdk/bin/cdk");
  const quiet = ["--no-notices", "--no-version-reporting"];
  const { status } = spawnSync(process.execPath, [program, command, ...args, ...quiet], { stdio: ["inherit", 2, 2] });
  const advice = command === "deploy" ? ` ${MEMORY_ADVICE}` : "";
  if (status !== 0) throw new Error(`cdk ${command} failed. Its output above has the cause.${advice}`);
}

async function deploy(settings: Settings): Promise<Outputs> {
  const folder = mkdtempSync(join(tmpdir(), "vortal-deploy-"));
  const outputs = join(folder, "outputs.json");
  const context = Object.entries(settings).flatMap(([key, value]) => ["--context", `${key}=${value}`]);
  try {
    cdk("synth", "--quiet", "--output", folder, ...context);
    if (!(await readAccountParameter(BOOTSTRAP_PARAMETER))) cdk("bootstrap", "--app", folder);
    const unattended = settings.local ? ["--require-approval", "never", "--method", "direct"] : [];
    cdk("deploy", "--app", folder, "--outputs-file", outputs, ...unattended);
    return JSON.parse(readFileSync(outputs, "utf8"))[settings.name];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** It is no setting of the stack, since a template shows its values to all who may read it. */
function keepBrowser({ name }: Settings, browser: string): Promise<void> {
  const secrets = parameterSecrets(secretsPathOf(name), clientOptions("deploy"));
  return browser === "own" ? secrets.delete(BROWSER_SECRET) : secrets.set(BROWSER_SECRET, browser);
}

function welcome({ local, sender, operator }: Settings, url: string, token: string, region: string): string {
  const signIn = `Vortal is at ${url}

Sign in:       ${url}#token=${encodeURIComponent(token)}
Command line:  export VORTAL_SERVER=${url} VORTAL_TOKEN=${token}

That is the first admin token. It works until you revoke it.
To check the deployment: vortal doctor`;
  const mail = `After a first deploy, follow the links that AWS has mailed to ${sender} and ${operator}.
Until SES grants production access, alerts reach verified addresses only: see "Mail" in docs/aws.md.`;
  const noSes = `Follow the link that AWS has mailed to ${operator}. There is no SES in ${region}, so name a mail server:
vortal alert set --smtp smtp://user:password@host:587`;
  const noBudget = `A stack in ${region} cannot have a budget. Make one in the Billing console.`;
  const notes = [hasService("SES", region) ? mail : noSes, ...(hasService("Budgets", region) ? [] : [noBudget])];
  return [signIn, ...(local ? [] : notes)].join("\n\n");
}

try {
  const { given, json, browser } = readOptions();
  const settings = await settle(given);
  const out = new Output(json);
  const model = modelSourceOf(settings.model);
  if (model)
    await download(model, { onProgress: (done, total) => out.progress(downloadBar(done, total)) }).catch(
      (error: Error) => {
        throw new Error(
          `The sentence model could not be downloaded: ${reasonOf(error.cause ?? error)}. Give --model a folder, or none.`,
        );
      },
    );
  const { Url: url, FirstTokenSecret } = await deploy(settings);
  if (browser) await keepBrowser(settings, browser);
  const token = await readFirstToken(FirstTokenSecret, clientOptions("deploy"));
  console.log(json ? JSON.stringify({ url, token }) : welcome(settings, url, token, await accountRegion()));
} catch (error) {
  console.error(reasonOf(error));
  process.exitCode = error instanceof Refusal ? 2 : 1;
}
