import * as z from "zod";
import { Refusal } from "../text/refusal.ts";
import type { Login } from "./login.ts";

/** Stands for a header's value in all that is stored or shown. Saving it again keeps the value. */
export const HIDDEN = "(hidden)";

/** Its messages never repeat what was given, which is a secret. */
const headerValue = z.union([z.string(), z.number().transform(String)], "must be text").pipe(
  z
    .string()
    .trim()
    .regex(/^[\t -~]*$/, "must be one line of ASCII"),
);
const headerName = z
  .string()
  .regex(/^(?!(host|connection|content-length|transfer-encoding|upgrade|expect|keep-alive)$)[a-z][\w-]*$/i);

/** The settings by which a watch or a crawl signs in. */
export const loginSettings = {
  headers: z.record(headerName, headerValue, "takes header names such as Authorization, each with its text").optional(),
  cookie: headerValue.optional(),
};

export interface LoginSettings {
  headers?: Record<string, string>;
  cookie?: string;
}

export function loginOf({ headers = {}, cookie }: LoginSettings): Login {
  const login = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
  return { ...login, ...(cookie && { cookie }) };
}

/** A watch's login also holds its body and what its steps fill in, under names with a space, which no header has. */
export const isHeader = (key: string): boolean => !key.includes(" ");
const partName = (key: string): string => (isHeader(key) ? `the header ${key}` : key);

/** Puts the values that are `stored` for the site in the place of hidden ones. `name` is for the refusal. */
export async function revealed(name: string, given: Login, stored: () => Promise<Login | undefined>): Promise<Login> {
  const hidden = Object.keys(given).filter((header) => given[header] === HIDDEN);
  const kept = hidden.length > 0 ? await stored() : undefined;
  const lost = hidden.find((header) => !kept?.[header]);
  if (lost) throw new Refusal(`${name}: no value of ${partName(lost)} is kept for this site. Give it again.`);
  return { ...given, ...Object.fromEntries(hidden.map((header) => [header, kept![header]!])) };
}

/** The settings as they may be stored and shown. */
export function hiddenSettings(login: Login): LoginSettings {
  const names = Object.keys(login).filter(isHeader);
  const headers = names.length > 0 ? Object.fromEntries(names.map((name) => [name, HIDDEN])) : undefined;
  return { headers, cookie: undefined };
}
