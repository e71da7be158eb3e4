import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { pythonPeer } from "../bench/benchmark.ts";
import { appIn } from "../support/synthesis.ts";
import { temporaryFolder } from "../support/vortal.ts";

const VERSION = "1.64.0";
/** CDK names a function's role in its DependsOn as well, which is harmless. */
const REDUNDANT_DEPENDENCY = "W3005";

function lint(file: string, regions: string) {
  const program = join(pythonPeer(`cfn-lint-${VERSION}`, [`cfn-lint==${VERSION}`]), "cfn-lint");
  const args = [file, "--regions", regions, "--ignore-checks", REDUNDANT_DEPENDENCY];
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8" });
  return { status, findings: stdout.trim() };
}

const synthesise = (settings = {}) => appIn(temporaryFolder(), settings).synth().getStackByName("vortal");

test("the template lints clean for every region", () => {
  expect(lint(synthesise().templateFullPath, "ALL_REGIONS")).toEqual({ status: 0, findings: "" });
});

test("a small account's stack in Hong Kong names no budget and no SES, and keeps within its memory", () => {
  vi.stubEnv("CDK_DEFAULT_REGION", "ap-east-1");
  onTestFinished(() => void vi.unstubAllEnvs());

  const { template, templateFullPath } = synthesise({ memory: 512 });

  expect(lint(templateFullPath, "ap-east-1")).toEqual({ status: 0, findings: "" });
  expect(JSON.stringify(template)).not.toMatch(/AWS::(SES|Budgets)::/);
  expect(Math.max(...Object.values(template.Resources).map(({ Properties }) => Properties?.MemorySize ?? 0))).toBe(512);
});
