import { createHash, randomBytes } from "node:crypto";
import type { Platform } from "../ports/platform.ts";
import { readRecord, updateRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { Refusal } from "../text/refusal.ts";

export type Role = "admin" | "read";

export interface TokenInfo {
  name: string;
  role: Role;
  createdAt: number;
}

/** By the hash of each token, so that reading the table lets nobody in. */
type Tokens = Record<string, TokenInfo>;

/** The secret that holds the token of the first sign-in. On AWS, the stack makes it. */
export const FIRST_TOKEN_SECRET = "access/first-token";

const TOKENS: Key = { pk: "access", sk: "tokens" };
const MAX_TOKENS = 500;

export const hashToken = (token: string): string => createHash("sha256").update(token).digest("hex");
const newToken = (): string => `vortal_${randomBytes(24).toString("hex")}`;

export async function identify({ table }: Platform, token: string): Promise<TokenInfo | undefined> {
  return (await readRecord<Tokens>(table, TOKENS))?.[hashToken(token)];
}

export async function listTokens({ table }: Platform): Promise<TokenInfo[]> {
  return Object.values((await readRecord<Tokens>(table, TOKENS)) ?? {});
}

/** Returns the token, which is never shown again. */
export async function createToken(platform: Platform, name: string, role: Role): Promise<string> {
  const token = newToken();
  await updateRecord<Tokens>(platform.table, TOKENS, (tokens = {}) => {
    const others = Object.values(tokens);
    if (others.some((other) => other.name === name) && !tokens[hashToken(token)]) {
      throw new Refusal(`A token named "${name}" exists. Revoke it first, or choose another name.`, "conflict").at(
        "name",
      );
    }
    if (others.length >= MAX_TOKENS)
      throw new Refusal(`There are ${MAX_TOKENS} tokens already. Revoke some.`, "conflict");
    return { ...tokens, [hashToken(token)]: { name, role, createdAt: platform.now() } };
  });
  return token;
}

export async function revokeToken({ table }: Platform, name: string): Promise<void> {
  await updateRecord<Tokens>(table, TOKENS, (tokens = {}) => {
    const [hash, revoked] = Object.entries(tokens).find(([, token]) => token.name === name) ?? [];
    if (!revoked) throw new Refusal(`There is no token named "${name}". See them with: vortal token list`, "not-found");
    const kept = Object.entries(tokens).filter(([other]) => other !== hash);
    if (revoked.role === "admin" && !kept.some(([, token]) => token.role === "admin")) {
      throw new Refusal("That is the last admin token. Create another first, or nobody could sign in.", "conflict");
    }
    return Object.fromEntries(kept);
  });
}

/** On a deployment with no tokens, makes the first an admin's and returns it. Otherwise returns nothing. */
export async function issueFirstToken(platform: Platform): Promise<string | undefined> {
  if (await readRecord<Tokens>(platform.table, TOKENS)) return undefined;
  const token = (await platform.secrets.get(FIRST_TOKEN_SECRET)) ?? newToken();
  const first: Tokens = { [hashToken(token)]: { name: "admin", role: "admin", createdAt: platform.now() } };
  const stored = await updateRecord<Tokens, Tokens>(platform.table, TOKENS, (tokens) => tokens ?? first);
  return stored[hashToken(token)] && token;
}
