import { describe } from "vitest";
import { clientOptions } from "../../shared/adapters/aws/client-options.ts";
import { parameterSecrets } from "../../shared/adapters/aws/parameter-secrets.ts";
import { sesMailer } from "../../shared/adapters/aws/ses-mailer.ts";
import { mailerContract } from "../contract/mailer.ts";
import { secretsContract } from "../contract/secrets.ts";
import { useStack } from "./support/stack.ts";

async function connect() {
  const stack = await useStack();
  return { ...stack, options: { ...clientOptions("job"), endpoint: stack.endpoint } };
}

describe("Parameter Store", () =>
  secretsContract(async () => parameterSecrets("/vortal/secrets", (await connect()).options)));

describe("SES", () =>
  mailerContract(async () => {
    const { options, mailsTo } = await connect();
    return { mailer: sesMailer("vortal", options), mailsTo };
  }));
