import { SSMClient } from "@aws-sdk/client-ssm";
import { clientOptions } from "./client-options.ts";
import { readParameter } from "./parameter-secrets.ts";

/** A parameter of the account and region that the environment names, for the deploy command. */
export const readAccountParameter = (name: string): Promise<string | undefined> =>
  readParameter(name, new SSMClient({ ...clientOptions("deploy"), maxAttempts: 2 }));
