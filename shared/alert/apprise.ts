import type { WebhookSecret } from "./channels/channel.ts";
import { type Format, formatOf } from "./channels/index.ts";
import { addressSchema } from "./recipient.ts";

/** Where an Apprise address sends: a mail address, or a webhook. */
export type Destination = string | (WebhookSecret & { format: Format });

/** Split by hand, since a token may stand where a URL has its host and port. */
interface Address {
  scheme: string;
  /** `user` or `user:password`, still percent-encoded. */
  login: string;
  /** The host, then each step of the path. */
  parts: string[];
  options: URLSearchParams;
}

const decoded = (text: string): string => new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get("")!;
const listed = (text: string | null): string[] => text?.split(/[\s,]+/).filter(Boolean) ?? [];

function mail({ login, parts: [host = "", ...targets], options }: Address): Destination[] {
  const named = [...targets, ...listed(options.get("to"))];
  const user = options.get("user") ?? decoded(login.split(":")[0]!);
  const sender = options.get("from") ?? (user.includes("@") ? user : `${user}@${host.split(":")[0]}`);
  return [
    ...(named.length > 0 ? named : [sender]),
    ...listed(options.get("cc")),
    ...listed(options.get("bcc")),
  ].flatMap((address) => addressSchema.safeParse(address).data ?? []);
}

function discord({ parts: [id, token], options }: Address): Destination[] {
  const thread = options.has("thread") ? `?thread_id=${options.get("thread")}` : "";
  return token ? [{ format: "discord", url: `https://discord.com/api/webhooks/${id}/${token}${thread}` }] : [];
}

/** A bot's token is no webhook. */
const slack = ({ parts }: Address): Destination[] =>
  parts.length < 3 || parts[0]!.startsWith("xox")
    ? []
    : [{ format: "slack", url: `https://hooks.slack.com/services/${parts.slice(0, 3).join("/")}` }];

function teams({ parts: [host, workflow, signature], options }: Address): Destination[] {
  if (!signature) return [];
  const isAutomate = /^(y|t|1|on)/i.test(options.get("powerautomate") ?? options.get("pa") ?? "");
  const route = options.get("route") ?? options.get("routeid");
  const base = isAutomate ? `/powerautomate/automations/direct${route ? `/cu/${route}` : ""}` : "";
  const version =
    options.get("api-version") ?? options.get("ver") ?? (isAutomate ? "2022-03-01-preview" : "2016-06-01");
  const query = new URLSearchParams({ "api-version": version, sp: "/triggers/manual/run", sv: "1.0", sig: signature });
  const url = `https://${host}${base}/workflows/${workflow}/triggers/manual/paths/invoke?${query}`;
  return [{ format: "teams", url }];
}

function telegram({ parts: [token = "", ...chats], options }: Address): Destination[] {
  return [...chats, ...listed(options.get("to"))].map((target) => {
    const [chat = "", thread = options.get("topic") ?? options.get("thread")] = target.split(":");
    const chat_id = /^(@|-?\d+$)/.test(chat) ? chat : `@${chat}`;
    const query = new URLSearchParams({ chat_id, ...(thread && { message_thread_id: thread }) });
    return { format: "telegram", url: `https://api.telegram.org/bot${token.replace(/^bot/, "")}/sendMessage?${query}` };
  });
}

function ntfy({ scheme, login, parts: [first = "", ...rest], options }: Address): Destination[] {
  const targets = [...rest, ...listed(options.get("to"))];
  const isCloud = options.get("mode") === "cloud" || targets.length === 0 || first === "ntfy.sh";
  const isToken = options.get("auth") === "token" || /^tk_[^:]+$/.test(login);
  const key = options.get("token") ?? (isToken ? decoded(login.split(":").at(-1)!) : undefined);
  const server = `${isCloud || scheme === "ntfys" ? "https" : "http"}://${login && !key ? `${login}@` : ""}`;
  const topics = isCloud && first !== "ntfy.sh" ? [first, ...targets] : targets;
  return topics.map((topic) => ({ format: "ntfy", url: `${server}${isCloud ? "ntfy.sh" : first}/${topic}`, key }));
}

const SCHEMES = new Map(
  Object.entries({
    ...{ mailto: mail, mailtos: mail, discord, slack, tgram: telegram },
    ...{ workflow: teams, workflows: teams, ntfy, ntfys: ntfy },
  }),
);

/** Empty for a service that Vortal has no channel for, and for an address that lacks a part. */
export function destinationsOf(address: string): Destination[] {
  const url = address.trim();
  const [, given = "", login = "", path = "", query = ""] = /^(\w+):\/\/(?:([^/?]*)@)?([^?]*)\??(.*)$/.exec(url) ?? [];
  const scheme = given.toLowerCase();
  if (/^https?$/.test(scheme)) return formatOf(url) === "json" ? [] : [{ format: formatOf(url), url }];
  const parts = path.split("/").filter(Boolean).map(decoded);
  return (
    SCHEMES.get(scheme)?.({ scheme, login, parts, options: new URLSearchParams(query.replaceAll("+", "%2B")) }) ?? []
  );
}
