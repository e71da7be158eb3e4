import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toCsv } from "../../shared/text/csv.ts";
import { printable } from "../../shared/text/escape.ts";
import { runCommand } from "../support/command.ts";
import { temporaryFolder } from "../support/vortal.ts";

const TITLE = "Red\x1b[31m \x1b]0;new title\x07tanker\x9b2J \u202eatad\u2066\x7f\r\x08";

test("a page's terminal escapes reach no output of the command, and JSON still carries them", async () => {
  const folder = temporaryFolder();
  const file = join(folder, "pages.jsonl");
  writeFileSync(file, JSON.stringify({ _id: `id${TITLE}`, title: TITLE, text: `A tanker. ${TITLE}` }));
  const vortal = (...args: string[]) => runCommand([...args, "--data", join(folder, "data")]);
  await vortal("add", "t", file);

  const search = ["search", "t", "tanker"];
  const shapes = [[], ["--format", "csv"], ["--format", "atom"], ["--json"]].map((shape) => [...search, ...shape]);
  for (const args of [...shapes, ["read", file], ["rate", "tanker", file], ["search", TITLE, "q"], [`--${TITLE}`]]) {
    const { stdout, stderr } = await vortal(...args);
    expect(stdout + stderr, args.join(" ")).toContain("tanker");
    expect((stdout + stderr).replace(/\r?\n/g, ""), args.join(" ")).not.toMatch(/[\p{Cc}\u202e\u2066]/u);
  }
  expect((await vortal(...search, "--json")).lines[0].hits[0].id).toBe(`id${TITLE}`);
});

test("a sequence goes with its arguments, and the text of every script stays", () => {
  expect(printable(TITLE)).toBe("Red tanker atad");
  expect(printable("\x1b]8;;http://a.test\x1b\\link\x1b]8;;\x1b\\")).toBe("link");
  const text = "שלום\u200f می\u200cخواهم 👩\u200d🔬\t\r\n";
  expect(printable(text)).toBe(text);
});

test("an escape cannot hide a formula from a spreadsheet's guard", () => {
  expect(toCsv([["\x1b[0m=1+1", "\u202e@SUM(A1)"]])).toBe("'=1+1,'@SUM(A1)\r\n");
});
