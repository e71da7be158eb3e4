import { expect, test } from "vitest";
import { searching } from "./support.ts";

const ELECTRIC = "battery%1:06:00::";

const batteries = {
  cell: "The battery has an electrode at each pole, and its voltage falls as the current flows from the cell.",
  charger: "Charge the battery: electricity flows to the electrode and terminal, and the voltage of each cell rises.",
  guns: "The battery fired its guns, and the artillery's missile launcher shelled the enemy army.",
  fort: "A battery of cannon and heavy guns: the artillery unit fired at the troops.",
  silent: "Battery",
};

test("a word that the pages use in two senses is offered in both, and either narrows the search", async () => {
  const { search, found } = await searching(batteries);
  const [{ word, senses }] = (await search("battery", { with: "senses" })).ambiguous!;
  expect(word).toBe("battery");
  expect(senses.map(({ count }) => count)).toEqual([3, 3]);
  const artillery = senses.find(({ key }) => key !== ELECTRIC)!.key;
  expect(await found("batteries", { sense: ELECTRIC })).toEqual(["cell", "charger", "silent"]);
  expect(await found("battery", { sense: artillery })).toEqual(["fort", "guns", "silent"]);
  expect(await search("battery", { sense: `${ELECTRIC},${artillery}` })).toMatchObject({ total: 5, estimated: false });
  await expect(search("battery", { sense: "nonsense" })).rejects.toThrow("nonsense is not a sense");
});

test("a sense's count is the total that choosing it gives, however many the results", async () => {
  const copies = Object.values(batteries).flatMap((text, kind) =>
    Array.from({ length: 70 }, (_, copy) => [`p${kind}-${copy}`, `${text} ${"n ".repeat(copy * 5)}`]),
  );
  const { search } = await searching(Object.fromEntries(copies));
  const [{ senses }] = (await search("battery", { with: "senses" })).ambiguous!;
  expect(senses).toHaveLength(2);
  for (const { key, count } of senses) expect((await search("battery", { sense: key })).total).toBe(count);
});

test("senses that would leave nearly all the results are not offered", async () => {
  const silent = Array.from({ length: 12 }, (_, copy) => [`silent${copy}`, `Battery ${copy}`]);
  const { search } = await searching({ ...batteries, ...Object.fromEntries(silent) });
  expect((await search("battery", { with: "senses" })).ambiguous).toEqual([]);
});
