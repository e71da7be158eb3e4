import { expect, test } from "vitest";
import { follow, read } from "./extracting.ts";
import { table, watching } from "./support.ts";

const RATE = { row: "Oslo", column: "Rate" };
const csv = async (file: string, v: object = RATE) => {
  const { values, faults } = await read(file, { values: { v } }, "text/csv");
  return values.v ? (values.v.number ?? values.v.text) : faults.v;
};

test.each([
  ['Port,Rate,Note\nOslo,1.251,"berths 3,4"', "1.251"],
  ['Port,Rate,Berths\nOslo,1.251,"3,4"', "1.251"],
  ["Port;Rate;Note\nOslo;1.251;berths 3,4", "1.251"],
  ["Port;Rate;Berths\nOslo;1.251;3,4\nRiga;1.25;", "1.251"],
  ["Port;Rate;Tax\nOslo;1.251;3,4", "1251"],
  ['Port,Rate\nOslo,"1,251"\nRiga,"1,25"', "1.251"],
])("%j holds the number %s", async (file, number) => {
  expect(await csv(file)).toBe(number);
});

test.each([
  ['Port,Rate\nOslo,"5\nRiga,6', "quotation mark"],
  ['Port,Rate\n"Oslo,5\nRiga",6', "quotation mark"],
  ['Port,Note,Rate\nOslo,"late,5\nRiga,"early",6', "quotation mark"],
  ["Port,Rate\nOslo,1,200", "its row has 3 cells and the header has 2"],
  ["Port,Calls,Rate\nOslo,1,200,5\nRiga,1,300,6", "its row has 4 cells"],
  ["Port,Rate,Note\nOslo,1,200,\nRiga,6,", "its row has 4 cells"],
  ["Port,Rate,Calls\nOslo,12\nRiga,6,14", "its row has 2 cells"],
  ["Port,Fee, USD,Rate,Calls\nOslo,4,5,6\nRiga,7,8,9", "its row has 4 cells"],
])("%j is broken, with the cause", async (file, cause) => {
  expect(await csv(file)).toContain(cause);
  expect(await csv(file, { row: 2, column: 2 })).toContain(cause);
});

test.each([
  "Port,Rate\nRiga,1,200\nOslo,5",
  "Port,Rate\nOslo,5,\nRiga,6,",
  "Port,Rate,\nOslo,5",
  "Port,Rate,Note\nOslo,5\nRiga,6,late",
  'Port,Note,Rate\nOslo,"two,\nlines",5',
  'Port,Note,Rate\nOslo,6" hose,5\nRiga,8" hose,6',
])("%j is untidy, and still reads 5", async (file) => {
  expect(await csv(file)).toBe("5");
});

const BERTHS = [
  ["Berth", "Depth"],
  [700, 2],
  [2, 9],
  [14, 700],
];

test("a quoted number is a label, and another row's figure never stands in for it", async () => {
  expect(await follow({ row: "700", column: "Depth" }, [table(BERTHS), table(BERTHS.toSpliced(1, 1))])).toEqual([
    "2",
    'v: no table has a row "700"',
  ]);
  expect(await follow({ row: "700", column: "Depth" }, [table(BERTHS.toSpliced(1, 1))])).toEqual([
    'v: no table has a row "700"',
  ]);
  expect(await follow({ row: "2", column: "Depth" }, [table(BERTHS)])).toEqual(["9"]);
  expect(await follow({ row: { position: "3" }, column: "Depth" }, [table(BERTHS)])).toEqual(["9"]);
  expect(await follow({ row: { position: 2 }, column: "Depth" }, [table(BERTHS)])).toEqual(["2"]);
});

test("a bare number that could be a label is refused on saving, and one that cannot is a position", async () => {
  const { site, save, see } = await watching();
  site.pages["/page"] = table(BERTHS);
  for (const row of [2, 700]) {
    await expect(save({ values: { v: { row, column: "Depth" } } })).rejects.toThrow(
      `Write row: "${row}" for the label`,
    );
  }
  await save({ values: { v: { row: 3, column: 2 } } });
  expect((await see()).values.v.text).toBe("9");
  // It stays a position once it has been read as one, through an edit too.
  site.pages["/page"] = table([...BERTHS, [3, 1]]);
  await save({ values: { v: { row: 3, column: 2 } }, every: "2h" });
  expect((await see()).values.v.text).toBe("9");
});

test("a bare number saved while the page was away is broken if it turns out to be a label", async () => {
  const { see } = await watching({ values: { v: { row: 2, column: "Depth" } } });
  expect((await see(table(BERTHS))).alerts[0].message).toContain("row 2 could be a label or a position");
});

test("a position that the first release stored is still a position", async () => {
  const earlier = { locators: { v: { table: "berth depth", column: 1, header: "depth", rivals: [] } } };
  expect(
    (await read(table(BERTHS), { values: { v: { row: 2, column: "Depth" } } }, "text/html", earlier)).values.v.text,
  ).toBe("2");
});

test("a column that goes is not followed into another year's", async () => {
  const years = (from: number) =>
    table([
      ["Port", `Rate ${from}`, `Rate ${from + 1}`],
      ["Oslo", from, from + 1],
    ]);
  expect(await follow({ row: "Oslo", column: "Rate 2024" }, [2023, 2024, 2025].map(years))).toEqual([
    "2024",
    "2024",
    expect.stringContaining("has no column"),
  ]);
});

test("a file in an undeclared encoding is broken until the watch names it", async () => {
  const file = (bytes: string) => (_, response) =>
    response.writeHead(200, { "content-type": "text/csv" }).end(Buffer.from(`Port,State\nOslo,${bytes}`, "latin1"));
  const { see, save, alertsOver } = await watching({ values: { v: { row: "Oslo", column: "State" } } });
  expect((await see(file("\xee\xf2\xea\xf0\xfb\xf2"))).alerts[0].message).toContain("set encoding");
  await expect(save({ encoding: "cyrillic-ish" })).rejects.toThrow("must be an encoding");
  await save({ encoding: "windows-1251" });
  expect((await see()).values.v.text).toBe("открыт");
  expect(await alertsOver(file("\xe7\xe0\xea\xf0\xfb\xf2"))).toEqual([["v went from открыт to закрыт"]]);
});

test("hidden text is not watched, unless a selector names it", async () => {
  const page = `<p>Buoy<p hidden id="stock">Sold out</p>${table([
    ["Port", "Rate"],
    ["Oslo", '<i style="display:none">005</i>5'],
  ])}`;
  const { text, values } = await read(page, { values: { stock: { css: "#stock" }, rate: RATE } });
  expect([text, values.stock.text, values.rate.text]).toEqual(["Buoy\nPort Rate\nOslo 5", "Sold out", "5"]);
});

test.each([
  ["last-price", "1"],
  ["$.rows.0.id", "5"],
  ["rows.[-1].id", "6"],
  ["rows['1'].id", "6"],
  ["years[2025]", "x"],
  ["years.2025", "x"],
  ["rows[].id", "5\n6"],
  ["rows.*.id", "5\n6"],
  ["rows[id=6].name", "b.c d"],
  ["rows[?(@.id == '5')].name", "a"],
  ["rows[?(@.id == 6)].name", "b.c d"],
  ['rows[?name = "b.c d"].id', "6"],
  ["rows[name=b.c d].id", "6"],
  ["$..[0].name", "a"],
  ["['a.b']['c d']", "true"],
  ["@type", "T"],
  ["rows[?@.id < 6 && @.name != 'x'].name", "a"],
  ["rows[1:].id", "6"],
])("the JSON path %s reads %j", async (json, text) => {
  const body = {
    "last-price": 1,
    "@type": "T",
    "a.b": { "c d": true },
    years: { 2025: "x" },
    rows: [
      { id: 5, name: "a" },
      { id: "6", name: "b.c d" },
    ],
  };
  expect(await follow({ json }, [JSON.stringify(body)], "application/json")).toEqual([text]);
});
