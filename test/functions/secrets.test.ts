import { afterAll, beforeEach, expect, test, vi } from "vitest";
import type { FunctionName } from "../../shared/adapters/aws/deployment.ts";
import { awsPlatform } from "../../shared/adapters/aws/platform.ts";
import { startAws } from "../support/aws.ts";
import { gatewayClient } from "../support/aws-functions.ts";

const aws = await startAws();
const as = (name: FunctionName) => awsPlatform(aws.deployment, name, () => {});

beforeEach(() => void vi.spyOn(process.stdout, "write").mockReturnValue(true));
afterAll(aws.stop);

test("two functions that write the first secrets at once agree on one key", async () => {
  await Promise.all([as("api").secrets.set("a", "first"), as("job").secrets.set("b", "")]);

  expect(await Promise.all(["a", "b", "c"].map(as("check").secrets.get))).toEqual(["first", "", undefined]);
});

test("64 watches with logins are saved at once, though Parameter Store takes three writes a second", async () => {
  const watches = Array.from({ length: 64 }, (_, n) => ({
    name: `watch-${n}`,
    url: `http://127.0.0.1:9/${n}`,
    headers: { authorization: `Bearer hunter2-${n}` },
  }));

  await gatewayClient().call("POST /api/watches", { body: watches });

  const { items } = await as("index").table.query("secret");
  const logins = items.filter(({ sk }) => sk.startsWith("watch/"));
  expect(logins).toHaveLength(64);
  expect(await as("check").secrets.get(logins[0].sk)).toContain("hunter2");
  expect(String(logins[0].value)).not.toContain("hunter2");
  await expect(as("index").secrets.get(logins[0].sk)).rejects.toThrow("index may not call ssm:GetParameter");
});

test("a secret that was moved to another name does not open", async () => {
  const { secrets, table } = as("api");
  await secrets.set("bank", "hunter2");
  await table.put([{ ...(await table.get({ pk: "secret", sk: "bank" })), sk: "forum" }]);

  expect(await secrets.get("forum")).toBeUndefined();
});
