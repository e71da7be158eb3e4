import type { Page } from "playwright-core";
import { HIDDEN } from "../login-settings.ts";

/** What steps have filled in. `passwords` are among `values`. */
export interface Typed {
  values: string[];
  passwords: string[];
}

/** A shorter password may by chance be part of another word, or of the markup. */
const DISTINCT_LENGTH = 8;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

const spellingsOf = (password: string): string[] => [
  password,
  JSON.stringify(password).slice(1, -1),
  encodeURIComponent(password),
  new URLSearchParams({ password }).toString().slice("password=".length),
];

/** Finds the passwords as text, scripts and addresses spell them. */
export function passwordPattern(passwords: string[]): RegExp {
  const sources = passwords
    .filter(Boolean)
    .flatMap(spellingsOf)
    .map((text) => (text.length < DISTINCT_LENGTH ? `(?<![a-zA-Z\\d])${escaped(text)}(?![a-zA-Z\\d])` : escaped(text)));
  return new RegExp(sources.join("|") || "(?!)", "g");
}

/** A form that is sent by GET puts its fields in the address. */
export function concealedUrl(address: string, { values, passwords }: Typed): string {
  const url = new URL(address);
  for (const [name, value] of [...url.searchParams]) if (value && values.includes(value)) url.searchParams.delete(name);
  const rest = url.href.slice(url.origin.length);
  return url.origin + rest.replace(passwordPattern(passwords), HIDDEN);
}

const CONCEAL = `(values, source, url) => {
  const hidden = (text) => text.replace(new RegExp(source, "g"), "${HIDDEN}");
  const conceal = (node) => {
    if (node.nodeValue && hidden(node.nodeValue) !== node.nodeValue) node.nodeValue = hidden(node.nodeValue);
    if (node.matches?.("input, textarea") && values.includes(node.value)) node.value = node.defaultValue = "";
    for (const attribute of node.attributes ?? []) if (!/^(id|class|name|type)$/.test(attribute.name)) conceal(attribute);
    for (const root of [node, node.shadowRoot, node.content]) for (const child of root?.childNodes ?? []) conceal(child);
  };
  conceal(document);
  if (url !== location.href) History.prototype.replaceState.call(history, history.state, "", url);
}`;

/** Empties the fields that hold what was typed, and hides a password wherever the page repeats it. */
export async function conceal(page: Page, typed: Typed): Promise<void> {
  const input = [typed.values, passwordPattern(typed.passwords).source, concealedUrl(page.url(), typed)];
  await page.evaluate(`(${CONCEAL})(...${JSON.stringify(input)})`);
}

/** The same for a document that is not a page, such as JSON. */
export function concealedBody(body: Buffer, { passwords }: Typed): Buffer {
  const text = body.toString();
  const concealed = text.replace(passwordPattern(passwords), HIDDEN);
  return concealed !== text && Buffer.from(text).equals(body) ? Buffer.from(concealed) : body;
}
