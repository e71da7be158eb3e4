import { afterAll, expect, test } from "vitest";
import { createToken } from "../../shared/access/tokens.ts";
import type { FunctionName } from "../../shared/adapters/aws/deployment.ts";
import { awsPlatform } from "../../shared/adapters/aws/platform.ts";
import { startAws } from "../support/aws.ts";

const aws = await startAws();
afterAll(aws.stop);

const as = (name: FunctionName) => awsPlatform(aws.deployment, name, () => {});
const mail = { from: "alerts@example.org", to: "me@example.org", subject: "", text: "", html: "" };

test("only the API's function can make a token", async () => {
  await expect(createToken(as("api"), "ann", "admin")).resolves.toMatch(/^vortal_/);
  await expect(createToken(as("crawl"), "bob", "admin")).rejects.toThrow("crawl may not call dynamodb:GetItem");
});

test("the tick keeps to the schedule, and mail goes only from the sender", async () => {
  await expect(as("tick").table.query("alert")).rejects.toThrow("tick may not call dynamodb:Query");
  await as("notify").mailer.send(mail);
  await expect(as("notify").mailer.send({ ...mail, from: "other@example.org" })).rejects.toThrow();
  await expect(as("crawl").mailer.send(mail)).rejects.toThrow();
  expect(aws.standIns.mails).toHaveLength(1);
});
