import { randomBytes } from "node:crypto";
import type { Command } from "commander";
import type { Problem } from "../../shared/alert/history.ts";
import type { Delivery } from "../../shared/alert/store.ts";
import type { AlertSettings } from "../../shared/api/alerts.ts";
import { unchecked } from "../../shared/api/client.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import { action } from "../context.ts";
import { wholeNumber } from "../options.ts";
import { table } from "../output.ts";
import { DEFAULT_PORT } from "./serve.ts";

interface SetOptions {
  smtp?: string;
  from?: string;
  to?: string;
  digest?: string;
  digestTo?: string;
  timezone?: string;
  keepDays?: number;
}

interface WebhookOptions {
  format?: string;
  slack?: boolean;
  key?: string;
  replace?: boolean;
}

const VARIABLES = { smtpUrl: "VORTAL_SMTP_URL", from: "VORTAL_MAIL_FROM" };

const orNone = (text: string | undefined): string | null | undefined =>
  /^(none|off)$/i.test(text ?? "") ? null : text;

const problemText = ({ to, waiting, reason }: Problem): string => `${waiting} waiting for ${to}: ${reason}`;

const deliveryText = ({ to, status, error }: Delivery): string =>
  `${to} ${status === "failed" ? `failed (${error})` : error ? "retrying" : status}`;

function describe({ mail, recipients, digest, keepDays, webhooks, feed }: AlertSettings): string {
  return table([
    ["Mail server", mail.server ?? "none"],
    ["From", mail.from],
    ["Default recipients", recipients.join(", ") || "none"],
    ["Digest", digest ? `${digest.at} ${digest.timezone}, for ${digest.to.join(", ") || "everyone"}` : "off"],
    ["Alerts are kept", `${keepDays} days`],
    ["Feed", feed ? "on" : "off"],
    ...webhooks.map(({ name, format, host }) => [`Webhook ${name}`, `${format}, at ${host}`]),
  ]);
}

function changeOf({ smtp, from, to, digest, digestTo, timezone, keepDays }: SetOptions): object {
  const at = orNone(digest);
  if (!at && (timezone ?? digestTo)) throw new Refusal("--timezone and --digest-to go with --digest HH:MM.");
  return {
    smtpUrl: orNone(smtp),
    from: orNone(from),
    recipients: to === undefined ? undefined : (orNone(to) ?? "").split(/[,;]/).filter((entry) => entry.trim()),
    digest: at && { at, timezone: timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone, to: digestTo },
    keepDays,
  };
}

function addWebhookCommands(webhook: Command): void {
  webhook
    .command("add <name> <url>")
    .description("save a webhook, whose name can then stand in any notify list")
    .option("--format <format>", "slack, discord, teams, telegram, ntfy or json (default: what the address suggests)")
    .option("--slack", "short for --format slack")
    .option("--replace", "give a webhook that exists this address, and a new key")
    .option("--key <key>", "what signs a JSON webhook's posts (default: a new one, shown once), or ntfy's access token")
    .action(
      action(async ({ api, out }, name: string, url: string, options: WebhookOptions) => {
        const { formatOf } = await import("../../shared/alert/channels/index.ts");
        const format = options.slack ? "slack" : options.format?.toLowerCase();
        const isSigned = /^https?:/i.test(url) && (format ?? formatOf(url)) === "json";
        const made = isSigned && !options.key ? randomBytes(24).toString("hex") : undefined;
        const body = { name, url, format: unchecked(format), key: options.key ?? made, replace: options.replace };
        const saved = await api.call("POST /api/alerts/webhooks", { body });
        const keyNote = made ? ` Its posts are signed with this key, which is shown only now:\n${made}` : "";
        out.result({ ...saved, key: made }, () => `Saved ${saved.name} (${saved.format}).${keyNote}`);
      }),
    );
  webhook
    .command("remove <name>")
    .description("remove a webhook that nothing uses")
    .action(
      action(async ({ api, out }, name: string) => {
        await api.call("DELETE /api/alerts/webhooks/{name}", { params: { name } });
        out.result({ removed: name }, () => `Removed ${name}.`);
      }),
    );
}

function addSettingsCommands(alert: Command): void {
  alert
    .command("settings")
    .description("show how alerts are sent")
    .action(action(async ({ api, out }) => out.result(await api.call("GET /api/alerts/settings"), describe)));
  alert
    .command("set")
    .description('change how alerts are sent; "none" unsets')
    .option("--smtp <url>", "the mail server, as smtp://user:password@host:587")
    .option("--from <address>", "the sender")
    .option("--to <recipients>", "who gets alerts that name nobody, separated by commas")
    .option("--digest <time>", "send mail once a day, at a time such as 08:00")
    .option("--digest-to <addresses>", "who gets the digest (default: everyone)")
    .option("--timezone <zone>", "the digest's time zone (default: this machine's)")
    .option("--keep-days <days>", "how long alerts are kept", wholeNumber)
    .action(
      action(async ({ api, out }, options: SetOptions) => {
        const settings = await api.call("POST /api/alerts/settings", { body: changeOf(options) });
        out.result(settings, describe);
        const given = { smtpUrl: options.smtp, from: options.from };
        for (const name of settings.mail.fixed)
          if (given[name]) out.note(`${VARIABLES[name]} is set, and overrides this.`);
      }),
    );
}

function addFeedCommand(alert: Command): void {
  alert
    .command("feed")
    .description("make a secret address at which a feed reader gets the alerts")
    .option("--replace", "make a new address, and end the old one")
    .option("--off", "end the address")
    .action(
      action(async ({ api, out, options }, { replace, off }: { replace?: boolean; off?: boolean }) => {
        if (off) {
          await api.call("DELETE /api/alerts/feed");
          return out.result({ feed: false }, () => "The feed is off.");
        }
        const { url } = await api.call("POST /api/alerts/feed", { body: { replace } });
        const served = options.server ? url : url.replace(new URL(url).origin, `http://127.0.0.1:${DEFAULT_PORT}`);
        out.result({ url: served }, () => served);
        if (!options.server) out.note("It answers while vortal serve runs. Change the host and port to the server's.");
        out.note("It is shown only now. Whoever has it can read the alerts, and nothing else.");
      }),
    );
}

export function addAlertCommands(program: Command): void {
  const alert = program.command("alert").description("see what was sent, and set up mail and webhooks");
  alert
    .command("list")
    .description("list alerts, newest first")
    .option("--failed", "only those that failed or are being retried")
    .option("--name <name>", "only those of one watch, price watch or saved search")
    .option("--limit <n>", "how many", wholeNumber, 20)
    .action(
      action(async ({ api, out }, { failed, name, limit }: { failed?: boolean; name?: string; limit: number }) => {
        const query = { name, status: failed ? "failed" : undefined, limit: Math.min(limit, 500) } as const;
        let { alerts, next, problems } = await api.call("GET /api/alerts", { query });
        while (next && alerts.length < limit) {
          const page = await api.call("GET /api/alerts", { query: { ...query, before: next } });
          [alerts, next] = [[...alerts, ...page.alerts], page.next];
        }
        out.list(
          alerts.slice(0, limit),
          ["Time", "Subject", "Delivery"],
          ({ at, subject, deliveries }) => [
            new Date(at).toISOString().slice(0, 16),
            subject,
            deliveries.map(deliveryText).join(", ") || "no recipient",
          ],
          "There are no such alerts.",
        );
        for (const problem of problems) out.note(problemText(problem));
      }),
    );
  alert
    .command("test [recipient...]")
    .description("send a sample to addresses or webhooks, or to the default recipients")
    .action(
      action(async ({ api, out }, to: string[]) => {
        for await (const result of api.results(await api.call("POST /api/alerts/test", { body: { to } }))) {
          if (result.sent) out.result(result, () => `Sent to ${result.to}.`);
          else out.failure({ id: result.to, error: result.error! });
        }
      }),
    );
  alert
    .command("retry")
    .description("try now to send all that waits")
    .action(
      action(async ({ api, out }) => {
        for await (const problem of api.results(await api.call("POST /api/alerts/retry"))) {
          out.failure({ id: problem.to, error: problem.reason });
        }
        if (!process.exitCode) out.note("All that was due is sent.");
      }),
    );
  alert
    .command("cancel <recipient>")
    .description("give up what waits for a recipient, such as a mistyped address")
    .action(
      action(async ({ api, out }, recipient: string) => {
        const reply = await api.call("DELETE /api/alerts/waiting/{recipient}", { params: { recipient } });
        out.result(reply, ({ cancelled }) => `Cancelled ${cancelled} for ${recipient}.`);
      }),
    );
  addSettingsCommands(alert);
  addFeedCommand(alert);
  addWebhookCommands(alert.command("webhook").description("manage webhooks"));
}
