import { expect, test } from "vitest";
import { createApp } from "../../shared/api/app.ts";
import { startVortal } from "../support/vortal.ts";

test("a visitor with no token is slowed, while others and token holders are not", async () => {
  const { api, platform } = startVortal();
  await api.call("POST /api/topics", { body: { name: "open", public: true } });
  const frozen = { ...platform, now: () => 1000 };
  const app = createApp(frozen, { adminToken: "key", visitorOf: ({ req }) => req.header("from") });
  const status = async (headers: Record<string, string>) =>
    (await app.request("/api/topics/open/search?q=a", { headers })).status;

  const statuses: number[] = [];
  for (let i = 0; i < 310; i++) statuses.push(await status({ from: "eager" }));

  expect([statuses[290], statuses[309]]).toEqual([200, 429]);
  expect(await status({ from: "calm" })).toBe(200);
  expect(await status({ from: "eager", authorization: "Bearer key" })).toBe(200);
});
