import { expect, test } from "vitest";
import { serveSite } from "../support/site.ts";
import { quotes, TOM_PATTERN } from "../watch/support.ts";
import { useStack } from "./support/stack.ts";

test("Example 1 on the emulated stack: the minute rule starts the check, and SES gets the alert", async () => {
  const { api, mailsTo } = await useStack();
  const site = await serveSite({ "/quotes": quotes("1.95") });
  const params = { watch: "tom-com" };
  const rules = ["R3: If (new(2)>2.0) notify();"];
  const body = {
    name: "tom-com",
    url: `${site.url}/quotes`,
    every: "1m",
    pattern: TOM_PATTERN,
    rules,
    notify: "investor@example.org",
  };
  await api.call("POST /api/watches", { body });
  await expect
    .poll(() => api.call("GET /api/watches/{watch}", { params }), { timeout: 60_000 })
    .toMatchObject({ state: "ok" });
  site.pages["/quotes"] = quotes("2.10");
  await expect.poll(() => mailsTo("investor@example.org"), { timeout: 200_000, interval: 500 }).toHaveLength(1);
  await api.call("DELETE /api/watches/{watch}", { params });
});
