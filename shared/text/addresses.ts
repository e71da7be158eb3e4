// Lists of addresses as people type and paste them. The web app runs this too, so it imports nothing.

const HOST = String.raw`[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}\.[a-z]{2,24}(?::\d{1,5})?`;

/** A path may hold commas, so one ends an address only before what plainly starts another. */
const BETWEEN_URLS = new RegExp(String.raw`\s|[,;](?=[<"']?(?:https?://|www\.|${HOST}/))`, "i");
const AROUND_URL = /^[<"',;]{1,4}|[>",;]{1,4}$/g;

const distinct = (entries: string[]): string[] => [...new Set(entries.filter(Boolean))];

/** A host holds no comma, though a password before it may. */
function splitHosts(text: string): string[] {
  const hosts = /^(?:\w+:\/\/)?[^/?#]*/.exec(text)![0];
  if (hosts.includes("@")) return [text];
  const each = hosts.split(/[,;]/);
  return each.with(-1, each.at(-1) + text.slice(hosts.length));
}

/** Web addresses separated by lines, spaces, commas or semicolons, each once. */
export const urlsIn = (text: string): string[] =>
  distinct(
    text
      .split(BETWEEN_URLS)
      .flatMap(splitHosts)
      .map((url) => url.replace(AROUND_URL, "")),
  );

const ENTRY = /(?:"[^"]{0,200}"|[^,;\n\t])+/g;

/** Mail addresses and names of webhooks, each once. Of `"Lee, Ann" <ann@example.org>` it gives the address. */
export function recipientsIn(text: string): string[] {
  const recipients = (text.match(ENTRY) ?? []).flatMap((entry) => {
    if (!entry.includes("@")) return entry.trim();
    if (!entry.includes("<")) return entry.split(/\s/);
    const words = entry.replace(/"[^"]*"/g, " ").split(/[\s<>]/);
    const addresses = words.filter((word) => word.includes("@"));
    return addresses.length > 0 ? addresses : entry.trim();
  });
  return distinct(recipients);
}
