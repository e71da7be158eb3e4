import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { serveMail } from "../support/mail.ts";
import { serveSite } from "../support/site.ts";
import { temporaryFolder } from "../support/vortal.ts";
import { quotes } from "./support.ts";

test("the example files are added, checked, mailed, replayed and saved through the command", async () => {
  const [site, mail, folder] = [await serveSite({ "/quotes": quotes("2.05") }), await serveMail(), temporaryFolder()];
  const watch = (...args: string[]) => runCommand(["watch", ...args, "--data", folder, ...ON_LOOPBACK], mail.env);
  const files = ["tom-com", "freight"].map((name) => {
    const example = readFileSync(`examples/${name}.watch.yaml`, "utf8");
    writeFileSync(join(folder, name), example.replaceAll("https://example.org", site.url));
    return join(folder, name);
  });
  const added = await watch("add", ...files);
  expect(added.stdout).toContain("Saved vlcc-rate, checked 0 7 * * 1-5 (Europe/London).");
  expect(added.stderr).toContain("No server is running");

  writeFileSync(join(folder, "feeds.opml"), "<opml><body/></opml>");
  expect((await watch("add", join(folder, "feeds.opml"))).stderr).toContain("vortal watch import");

  const first = await watch("check", "tom-com", "port-notices", "--json");
  expect(first.status).toBe(0);
  expect(first.lines).toMatchObject([
    { name: "tom-com", state: "ok", changed: false, alerts: [{ rule: "R3: If (new(2)>2.0) notify();" }] },
    { name: "port-notices", state: "missing", alerts: [] },
  ]);
  site.pages["/quotes"] = quotes("2.15");
  expect((await watch("check", "tom-com")).stdout).toContain("Alert: group 2 went from 2.05 to 2.15");
  expect(mail.mails).toHaveLength(2);

  expect((await watch("test", files[0])).stdout).toContain("this would have sent 4 alerts");
  await watch("download", "tom-com", "-o", join(folder, "kept.html"));
  expect(readFileSync(join(folder, "kept.html"), "utf8")).toBe(quotes("2.15"));
});
