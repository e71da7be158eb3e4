import fc from "fast-check";
import { expect, test } from "vitest";
import { click, follow, unclicked } from "./extracting.ts";

const RUNS = { seed: 15, numRuns: Number(process.env.SEEDS ?? 100) };

/** Labels that are like each other, like positions, or like the figures beside them. */
const ROWS =
  'Virginia|West Virginia|Oslo|OSLO|Oslo (north)|Oslo, Norway|Berth 1|Berth 2|Berth 1 East|700|2|3|8001|2025|F|A|A-|A+|< 5|> 5|09:00|10:30|6" hose|Côte d’Or|a;b'.split(
    "|",
  );
const COLUMNS = "Rate|Rate (USD)|Spot rate|Rate 2024|Rate 2025|2024|2025|Low, EUR|High|A|F|2".split("|");
const FIGURES = ["700", "2", "3", "8001", "2025", "1,200", "1.251", "3,4", "12", "5", "40", "-7"];

const change = fc.oneof(
  fc.record({ kind: fc.constantFrom("move row", "move column", "add row"), at: fc.nat(), to: fc.nat() }),
  fc.record({
    kind: fc.constantFrom("move row", "drop row", "drop column", "add column", "drop own row", "drop own column"),
    at: fc.nat(),
    to: fc.nat(),
  }),
);

const scenario = fc.record({
  rows: fc.shuffledSubarray(ROWS, { minLength: 2, maxLength: 12 }),
  columns: fc.shuffledSubarray(COLUMNS, { minLength: 1, maxLength: 5 }),
  picked: fc.tuple(fc.nat(), fc.nat()),
  figures: fc.shuffledSubarray(FIGURES, { minLength: FIGURES.length }),
  days: fc.array(fc.array(change, { maxLength: 3 }), { minLength: 1, maxLength: 4 }),
});

type Scenario = typeof scenario extends fc.Arbitrary<infer T> ? T : never;

/** The table on each day, and the datum that the picked cell holds then. No other cell ever holds the same. */
function daysOf({ rows, columns, picked, figures, days }: Scenario) {
  const [row, column] = [rows[picked[0] % rows.length], columns[picked[1] % columns.length]];
  const now = { row: [...rows], column: ["Name", ...columns] };
  const tables = [[], ...days].map((changes, day) => {
    for (const { kind, at, to } of changes) {
      const axis = kind.endsWith("row") ? "row" : "column";
      const [list, own] = [now[axis], { row, column }[axis]];
      if (kind.startsWith("move")) list.splice(to % (list.length || 1), 0, ...list.splice(at % (list.length || 1), 1));
      else if (kind.startsWith("add"))
        list.splice(to % (list.length + 1), 0, `Extra ${"xyz"[at % 3].repeat(day + list.length)}`);
      else
        now[axis] = list.filter(
          (label) => label === "Name" || label !== (kind.includes("own") ? own : list[at % list.length]),
        );
    }
    const datum = `${day + 1},999`;
    const cell = (r: string, c: string, at: number) => {
      if (c === "Name") return r;
      return r === row && c === column ? datum : figures[(at + day) % figures.length];
    };
    const cells = [
      [...now.column],
      ...now.row.map((r, top) => now.column.map((c, left) => cell(r, c, top * 5 + left))),
    ];
    return { cells, datum: now.row.includes(row) && now.column.includes(column) ? datum : undefined };
  });
  return { row, column, tables };
}

const FAULT = expect.stringMatching(/^v: /);

test("a clicked cell reads the same datum while it is there, and is broken once it is not", async () => {
  const htmlOf = ([head, ...body]: string[][]) =>
    `<table><tr>${head.map((text) => `<th>${text}`).join("")}${body.map((cells) => `<tr>${cells.map((text) => `<td>${text.replace("<", "&lt;").replace(">", "&gt;")}`).join("")}`).join("")}</table>`;
  const property = fc.asyncProperty(scenario, async (given) => {
    const { tables } = daysOf(given);
    const pages = tables.map(({ cells }) => htmlOf(cells));
    const { source, byPosition } = await click(pages[0].replace("1,999", "‸1,999"), "value");
    expect(byPosition).toEqual([]);
    expect(await follow(source, pages.map(unclicked))).toEqual(tables.map(({ datum }) => datum ?? FAULT));
  });
  await fc.assert(property, RUNS);
});

test("a cell of a CSV file with stray separators and quotes reads the same datum, or is broken", async () => {
  const slip = fc.record({
    kind: fc.constantFrom("none", "unquoted", "separator", "open quote", "no cell"),
    row: fc.nat(),
    cell: fc.nat(),
  });
  const slips = fc.array(slip, { minLength: 5, maxLength: 5 });
  const property = fc.asyncProperty(
    scenario,
    fc.constantFrom(",", ";", "\t"),
    slips,
    async (given, separator, slips) => {
      const { row, column, tables } = daysOf(given);
      const files = tables.map(({ cells }, day) => {
        const lines = cells.map((texts) =>
          texts.map((text) => (/[,;"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)),
        );
        const { kind, row: top, cell } = slips[day];
        const line = lines[top % lines.length];
        const at = cell % line.length;
        const slipped = {
          unquoted: [cells[top % lines.length][at]],
          separator: ["", line[at]],
          "open quote": [`"${line[at]}`],
          "no cell": [],
        };
        if (day > 0 && kind !== "none") line.splice(at, 1, ...slipped[kind]);
        return lines.map((texts) => texts.join(separator)).join("\n");
      });
      for (const [day, text] of (await follow({ row, column }, files, "text/csv")).entries()) {
        const isSound = day === 0 || slips[day].kind === "none";
        if (isSound || !text.startsWith("v: "))
          expect(text.replaceAll('"', ""), files[day]).toEqual(tables[day].datum ?? FAULT);
      }
    },
  );
  await fc.assert(property, RUNS);
});
