import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { runCommand } from "../support/command.ts";
import { temporaryFolder } from "../support/vortal.ts";

const MANUAL = "/usr/share/doc/postgresql-doc-15/html";

const vortal = (...args: string[]) => runCommand([...args, "--data", temporaryFolder()]);

function fileOf(name: string, text: string) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, text);
  return path;
}

test("the model settles a sense that WordNet's words leave in doubt, and that is shown", async () => {
  const text = "The FBI spent years hunting the mole who leaked its secrets to the KGB.";
  const rate = async (...options: string[]) =>
    (await vortal("rate", "mole", "--sense", "mole%1:18:00::", fileOf("a.txt", text), "--json", ...options)).lines[0];
  const [byWords, byMeaning] = [await rate("--model", "none"), await rate()];

  expect(byMeaning.senseMatch).toBeGreaterThan(byWords.senseMatch + 0.1);
  const { phrase, offset, supports } = byMeaning.evidence.find(({ relation }) => relation === "likeness");
  expect([supports, text.startsWith(phrase, offset)]).toEqual([true, true]);
});

test("a word with no context is dropped for no sense", async () => {
  const page = fileOf("a.txt", "A new battery.");
  for (const sense of ["1", "2", "3"]) {
    expect((await vortal("rate", "battery", "--sense", sense, page, "--json")).lines).toMatchObject([
      { relevant: true },
    ]);
  }
});

test("a sentence gives a topic file with its own terms first, then related ones", async () => {
  const topic = parse((await vortal("topic", "describe", "Birds of prey, but not falconry")).stdout);
  expect(topic).toMatchObject({ name: "birds-of-prey", negative: ["falconry"] });
  expect(topic.positive[0]).toBe("Birds of prey");
  expect(topic.positive).toEqual(expect.arrayContaining(["vulture", "owl"]));
});

test.for([[[]], [["--model", "none"]]])(
  "expansion on a manual gives the topic's terms and no filler (%j)",
  async ([options]) => {
    const pages = readdirSync(MANUAL).filter((file) =>
      /transaction|mvcc|lock|commit|rollback|savepoint|begin|abort|wal|consistency/.test(file),
    );
    const topic = fileOf(
      "t.yaml",
      "name: t\ndefining: [isolation level, deadlock]\npositive: [transaction, commit, rollback]",
    );
    const { lines } = await vortal(
      "topic",
      "expand",
      topic,
      ...pages.map((file) => join(MANUAL, file)),
      "--json",
      ...options,
    );
    const terms = lines.map(({ term }) => term.toLowerCase());

    expect(terms).toEqual(expect.arrayContaining(["savepoint", "serializable"]));
    expect(terms.filter((term) => ["used", "one", "example", "see", "note"].includes(term))).toEqual([]);
  },
);
