import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { STORE_FORMAT } from "../../shared/jobs/format.ts";
import { ON_LOOPBACK } from "../support/command.ts";
import { serveMail } from "../support/mail.ts";
import { AFTER_SCENARIO, commandsOn, lookAround, playScenario } from "../support/scenario.ts";
import { temporaryFolder } from "../support/vortal.ts";

/** What the scenario left behind under each released format. These files are never written again. */
const FIXTURES = "test/fixtures";
const formats = readdirSync(FIXTURES).flatMap((file) => /^store-(\d+)\.tar\.gz$/.exec(file)?.[1] ?? []);

test("the current format has its fixtures (WRITE_FIXTURES=1 writes those of a new one)", async () => {
  const store = join(FIXTURES, `store-${STORE_FORMAT}.tar.gz`);
  if (process.env.WRITE_FIXTURES && !existsSync(store)) {
    const [folder, { env, mails }] = [temporaryFolder(), await serveMail()];
    const vortal = commandsOn(["--data", folder, ...ON_LOOPBACK], env);
    await playScenario(vortal, () => mails);
    await vortal("export", join(FIXTURES, `backup-${STORE_FORMAT}.jsonl.gz`));
    execFileSync("tar", ["--create", "--gzip", "--file", store, "--directory", folder, "table.mdb", "blobs"]);
  }
  expect(existsSync(store)).toBe(true);
});

test.for(formats)("a store of format %s opens whole", async (format) => {
  const folder = temporaryFolder();
  execFileSync("tar", ["--extract", "--file", join(FIXTURES, `store-${format}.tar.gz`), "--directory", folder]);
  const vortal = commandsOn(["--data", folder]);

  expect(await lookAround(vortal)).toEqual(AFTER_SCENARIO);
  expect(await vortal("alert", "list")).toHaveLength(2);
  const [{ definition }] = await vortal("topic", "show", "scenario");
  expect(await vortal("topic", "why", "scenario", `${definition.seeds[0]}/soup`)).toMatchObject([
    { outcome: "off-topic" },
  ]);
});

test.for(formats)("a backup made with format %s restores whole", async (format) => {
  const vortal = commandsOn(["--data", temporaryFolder()]);
  await vortal("restore", join(FIXTURES, `backup-${format}.jsonl.gz`));
  expect(await lookAround(vortal)).toEqual(AFTER_SCENARIO);
});
