import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import type { Secrets } from "../../ports/secrets.ts";
import type { Table } from "../../ports/table.ts";
import { mapConcurrently } from "../../work/concurrently.ts";
import { tableSecrets } from "../node/table-secrets.ts";
import { BROWSER_SECRET, KEY_PARAMETER } from "./deployment.ts";
import type { ParameterSecrets } from "./parameter-secrets.ts";

const CIPHER = "aes-256-gcm";

/** The name is signed with the value, so that one secret cannot be passed off as another. */
function seal(key: Buffer, name: string, value: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(name));
  const text = Buffer.concat([cipher.update(value), cipher.final()]);
  return [nonce, cipher.getAuthTag(), text].map((part) => part.toString("base64")).join(" ");
}

/** Undefined for one that another key sealed, as in a table that was taken over from another stack. */
function unseal(key: Buffer, name: string, sealed: string): string | undefined {
  const [nonce, tag, text] = sealed.split(" ").map((part) => Buffer.from(part, "base64"));
  try {
    const decipher = createDecipheriv(CIPHER, key, nonce!, { authTagLength: 16 }).setAAD(Buffer.from(name));
    return Buffer.concat([decipher.setAuthTag(tag!).update(text!), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}

/**
 * Secrets in the table, encrypted with one key that is in Parameter Store. A parameter for each would not do: that
 * service takes three writes a second, and an import may bring hundreds of logins.
 */
export function sealedSecrets(table: Table, parameters: ParameterSecrets): Secrets {
  const sealed = tableSecrets(table);
  let keyRead: Promise<Buffer> | undefined;
  const keyOf = (read: () => Promise<string | undefined>): Promise<Buffer> =>
    (keyRead ??= read()
      .then((key) => {
        if (key) return Buffer.from(key, "base64");
        throw new Error("The key to the secrets is missing from Parameter Store. Enter any secret to make a new one.");
      })
      .catch((error: unknown) => {
        keyRead = undefined;
        throw error;
      }));
  const readKey = (): Promise<string | undefined> => parameters.get(KEY_PARAMETER);
  const makeKey = (): Promise<string | undefined> =>
    parameters.create(KEY_PARAMETER, randomBytes(32).toString("base64")).then(readKey);

  async function set(name: string, value: string): Promise<void> {
    await sealed.set(name, seal(await keyOf(async () => (await readKey()) ?? makeKey()), name, value));
  }

  return {
    async get(name) {
      const stored = await sealed.get(name);
      return stored && unseal(await keyOf(readKey), name, stored);
    },
    set,
    delete: sealed.delete,
    async upgrade() {
      const found = (await parameters.list()).filter(([name]) => name !== KEY_PARAMETER && name !== BROWSER_SECRET);
      await mapConcurrently(found, 16, ([name, value]) => set(name, value));
      await parameters.deleteAll(found.map(([name]) => name));
    },
  };
}
