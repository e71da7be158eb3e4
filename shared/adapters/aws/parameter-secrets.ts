import {
  DeleteParametersCommand,
  GetParameterCommand,
  PutParameterCommand,
  paginateGetParametersByPath,
  SSMClient,
} from "@aws-sdk/client-ssm";
import type { Secrets } from "../../ports/secrets.ts";
import { absentOn, type ClientOptions } from "./client-options.ts";

export interface ParameterSecrets extends Secrets {
  /** Leaves one that exists as it is. */
  create(name: string, value: string): Promise<void>;
  list(): Promise<[name: string, value: string][]>;
  deleteAll(names: string[]): Promise<void>;
}

/** Parameter Store refuses a value that is empty or holds `{{ }}`, and a password may be either. */
const ENCODING = "base64:";
const DELETED_AT_ONCE = 10;

const decoded = (stored: string): string => Buffer.from(stored.slice(ENCODING.length), "base64").toString();

export async function readParameter(Name: string, client: SSMClient): Promise<string | undefined> {
  const reply = await client
    .send(new GetParameterCommand({ Name, WithDecryption: true }))
    .catch(absentOn("ParameterNotFound"));
  return reply?.Parameter?.Value;
}

/** Encrypted parameters below `path`. Unlike Secrets Manager's secrets they are free. */
export function parameterSecrets(path: string, options: ClientOptions): ParameterSecrets {
  const client = new SSMClient(options);
  async function put(name: string, value: string, Overwrite: boolean): Promise<void> {
    const Value = ENCODING + Buffer.from(value).toString("base64");
    // The tier is the free one unless the value needs more than 4 KB.
    const kind = { Type: "SecureString", Tier: "Intelligent-Tiering" } as const;
    await client.send(new PutParameterCommand({ Name: `${path}/${name}`, Value, Overwrite, ...kind }));
  }
  async function deleteAll(names: string[]): Promise<void> {
    for (let from = 0; from < names.length; from += DELETED_AT_ONCE) {
      const Names = names.slice(from, from + DELETED_AT_ONCE).map((name) => `${path}/${name}`);
      await client.send(new DeleteParametersCommand({ Names }));
    }
  }
  return {
    async get(name) {
      const stored = await readParameter(`${path}/${name}`, client);
      return stored && decoded(stored);
    },
    set: (name, value) => put(name, value, true),
    create: (name, value) => put(name, value, false).catch(absentOn("ParameterAlreadyExists")),
    delete: (name) => deleteAll([name]),
    deleteAll,
    async list() {
      const found: [string, string][] = [];
      const pages = paginateGetParametersByPath({ client }, { Path: path, Recursive: true, WithDecryption: true });
      for await (const { Parameters = [] } of pages)
        for (const { Name, Value } of Parameters) found.push([Name!.slice(path.length + 1), decoded(Value!)]);
      return found;
    },
  };
}
