import { testSendJob } from "../alert/jobs.ts";
import { isAddress } from "../alert/recipient.ts";
import { readMailSetup, readSettings } from "../alert/settings.ts";
import { render } from "../fetch/browser/render.ts";
import { browserOf } from "../fetch/browser/source.ts";
import { failureOf } from "../fetch/outcome.ts";
import type { Platform } from "../ports/platform.ts";
import { searchWith } from "../providers/search.ts";
import { chosenProvider } from "../providers/settings.ts";
import { dot } from "../text/vector.ts";
import type { Job } from "../work/job.ts";
import { examine, type Finding, type Part, type Verdict } from "./finding.ts";

const SET_SMTP = "vortal alert set --smtp smtp://user:password@host:587";
const REMEDIES = {
  smtp: `Check the mail server's address, port and password: ${SET_SMTP}`,
  ses: 'Follow the link that AWS mailed to the sender, and see "Mail" in docs/aws.md.',
  provider: "Check that it can be reached from where pages are fetched, or choose another: vortal provider set",
  model: "Let the machine reach huggingface.co, or give --model a folder. The log says what went wrong.",
  browser: "Install Chrome, Chromium or Edge, or set VORTAL_BROWSER. On AWS, read the render function's log.",
};

async function checkMail(platform: Platform, given: string | undefined): Promise<Verdict> {
  const settings = await readSettings(platform);
  const { server, from } = await readMailSetup(platform, settings);
  if (!server) return { state: "off", detail: "No mail server is set.", remedy: `Set one: ${SET_SMTP}` };
  // A new SES account delivers only to addresses that it has verified, as it has the sender's.
  const to = given ?? settings.recipients.find(isAddress) ?? (platform.mailer.kind === "ses" ? from : undefined);
  if (!to) return { state: "off", detail: "Alerts have no default address.", remedy: "Name one to try with --to." };
  const [test] = (await testSendJob.step([to], platform, undefined, "")).results;
  if (!test!.sent) throw new Error(test!.error);
  return { state: "ok", detail: `${server} took a test mail for ${to}.` };
}

async function checkProvider(platform: Platform): Promise<Verdict> {
  const chosen = await chosenProvider(platform);
  const reply = await searchWith(platform, chosen, "search engine", 0);
  if (reply.kind !== "results") throw new Error(reply.reason);
  return { state: "ok", detail: `${chosen.provider.label} gave ${reply.results.length} results.` };
}

async function checkModel(platform: Platform): Promise<Verdict> {
  const model = await platform.model();
  if (!model) return { state: "off", detail: "There is none, so Vortal works by words.", remedy: REMEDIES.model };
  const [ship, tanker, soup] = await model.embed(["a cargo ship", "an oil tanker at sea", "lentil soup"]);
  if (dot(ship!, tanker!) <= dot(ship!, soup!)) throw new Error("It cannot tell a ship from a soup.");
  return { state: "ok", detail: "It compared three sentences rightly." };
}

async function checkBrowser(platform: Platform): Promise<Verdict> {
  const none = "There is none, so pages that need scripts cannot be read.";
  if (!(await browserOf(platform))) return { state: "off", detail: none, remedy: REMEDIES.browser };
  // The page is handed to the browser, so its address is never asked for.
  const url = "http://doctor.invalid/";
  const body = Buffer.from("<body><script>document.write(6 * 7)</script>");
  const page = { kind: "page", url, redirected: false, type: "text/html", headers: {}, body, at: 0 } as const;
  const rendered = await render(platform, url, page, {});
  if (rendered.kind !== "page") throw new Error(failureOf(rendered).reason);
  if (!rendered.body.includes("42")) throw new Error("It did not run a page's script.");
  return { state: "ok", detail: "It ran a page's script." };
}

/** Tries each service from a worker, which is where it is used. Its input is the address for a test mail. */
export const servicesJob: Job<{ to?: string }, Finding, number> = {
  name: "doctor.services",
  async step({ to }, platform, at = 0) {
    const checks: [Part, string, () => Promise<Verdict>][] = [
      ["mail", REMEDIES[platform.mailer.kind], () => checkMail(platform, to)],
      ["provider", REMEDIES.provider, () => checkProvider(platform)],
      ["model", REMEDIES.model, () => checkModel(platform)],
      ["browser", REMEDIES.browser, () => checkBrowser(platform)],
    ];
    return { results: [await examine(...checks[at]!)], next: at + 1 < checks.length ? at + 1 : undefined };
  },
};
