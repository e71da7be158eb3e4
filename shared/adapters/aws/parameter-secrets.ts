import { DeleteParameterCommand, GetParameterCommand, PutParameterCommand, SSMClient } from "@aws-sdk/client-ssm";
import type { Secrets } from "../../ports/secrets.ts";
import { absentOn, type ClientOptions } from "./client-options.ts";

/** Parameter Store refuses a value that is empty or holds `{{ }}`, and a password may be either. */
const ENCODING = "base64:";

export async function readParameter(Name: string, client: SSMClient): Promise<string | undefined> {
  const reply = await client
    .send(new GetParameterCommand({ Name, WithDecryption: true }))
    .catch(absentOn("ParameterNotFound"));
  return reply?.Parameter?.Value;
}

/** Encrypted parameters below `path`. Unlike Secrets Manager's secrets they are free, and each watch may have one. */
export function parameterSecrets(path: string, options: ClientOptions): Secrets {
  const client = new SSMClient(options);
  return {
    async get(name) {
      const stored = await readParameter(`${path}/${name}`, client);
      return stored && Buffer.from(stored.slice(ENCODING.length), "base64").toString();
    },
    async set(name, value) {
      const Value = ENCODING + Buffer.from(value).toString("base64");
      // The tier is the free one unless the value needs more than 4 KB.
      await client.send(
        new PutParameterCommand({
          Name: `${path}/${name}`,
          Value,
          Type: "SecureString",
          Tier: "Intelligent-Tiering",
          Overwrite: true,
        }),
      );
    },
    async delete(name) {
      await client.send(new DeleteParameterCommand({ Name: `${path}/${name}` })).catch(absentOn("ParameterNotFound"));
    },
  };
}
