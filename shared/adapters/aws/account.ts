import { GetIdentityVerificationAttributesCommand, SESClient } from "@aws-sdk/client-ses";
import { SSMClient } from "@aws-sdk/client-ssm";
import { clientOptions } from "./client-options.ts";
import { readParameter } from "./parameter-secrets.ts";

// What the deploy command asks of the account and region that the environment names.

const OPTIONS = { ...clientOptions("deploy"), maxAttempts: 2 };

export const accountRegion = (): Promise<string> => new SSMClient(OPTIONS).config.region();

export const readAccountParameter = (name: string): Promise<string | undefined> =>
  readParameter(name, new SSMClient(OPTIONS));

export async function hasSesIdentity(address: string): Promise<boolean> {
  const command = new GetIdentityVerificationAttributesCommand({ Identities: [address] });
  return (await new SESClient(OPTIONS).send(command)).VerificationAttributes?.[address] !== undefined;
}
