import { GetSecretValueCommand, SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import type { ClientOptions } from "./client-options.ts";

/** It is in Secrets Manager because CloudFormation can make a random secret nowhere else. */
export async function readFirstToken(SecretId: string, options: ClientOptions): Promise<string> {
  return (await new SecretsManagerClient(options).send(new GetSecretValueCommand({ SecretId }))).SecretString!;
}
