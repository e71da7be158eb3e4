import { destinationsOf } from "../alert/apprise.ts";
import type { WebhookSecret } from "../alert/channels/channel.ts";
import type { Format } from "../alert/channels/index.ts";
import { listWebhooks, readWebhookSecret, targetOf } from "../alert/webhooks.ts";
import { nameGiver } from "../monitor/names.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";

export type NewWebhook = WebhookSecret & { name: string; format: Format };

export interface Recipients {
  /** The mail addresses and names of webhooks that stand for these Apprise addresses. */
  of(addresses: string[], notes: string[]): string[];
  /** The webhooks that `of` has named and that are not yet saved. */
  added: NewWebhook[];
}

const keyOf = ({ url, key }: WebhookSecret): string => JSON.stringify([url, key]);

/** A webhook that already posts to an address is used again, whatever its name. */
export async function recipientsFor(platform: Platform): Promise<Recipients> {
  const webhooks = await listWebhooks(platform);
  const secrets = await Promise.all(webhooks.map(({ name }) => readWebhookSecret(platform, name)));
  const names = new Map(secrets.flatMap((secret, at) => (secret ? [[keyOf(secret), webhooks[at]!.name]] : [])));
  const freeName = nameGiver(webhooks.map(({ name }) => name));
  const added: NewWebhook[] = [];

  function nameOf(destination: Parameters<typeof targetOf>[0]): string[] {
    try {
      const target = targetOf(destination);
      if (!names.has(keyOf(target))) {
        added.push({ ...target, name: freeName(target.format) });
        names.set(keyOf(target), added.at(-1)!.name);
      }
      return [names.get(keyOf(target))!];
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  }

  const of = (addresses: string[], notes: string[]): string[] =>
    addresses.flatMap((address) => {
      const usable = /\{\{|\{%/.test(address) ? [] : destinationsOf(address);
      const found = usable.flatMap((to) => (typeof to === "string" ? to : nameOf(to)));
      const scheme = /^\w{1,20}:\/\//.exec(address)?.[0] ?? "";
      if (found.length === 0)
        notes.push(`Its notification address ${scheme}… has no channel in Vortal, or lacks a part.`);
      return found;
    });
  return { of, added };
}
