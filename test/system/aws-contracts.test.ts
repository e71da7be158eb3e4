import { describe, expect, test } from "vitest";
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

test("Parameter Store lists what a format 1 store kept there, and a key that exists is not replaced", async () => {
  const parameters = parameterSecrets("/old/secrets", (await connect()).options);
  await parameters.create("watch/a", "first");
  await parameters.create("watch/a", "second");
  expect(await parameters.list()).toEqual([["watch/a", "first"]]);
});

describe("SES", () =>
  mailerContract(async () => {
    const { options, mailsTo } = await connect();
    return { mailer: sesMailer("vortal", options), mailsTo };
  }));
