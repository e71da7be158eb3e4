import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readPage } from "../../shared/page/read.ts";
import { commandsOn } from "../support/scenario.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { crawlToEnd, searchFor, startVortal, temporaryFolder } from "../support/vortal.ts";
import { watching } from "../watch/support.ts";
import { odfTable, saveAs } from "./support/libreoffice.ts";

const folder = mkdtempSync(join(tmpdir(), "vortal-office-"));
afterAll(() => rmSync(folder, { recursive: true }));

const REPORT = `<text:h text:style-name="Heading_20_1" text:outline-level="1">Tanker report</text:h>
  <text:p>Demurrage &lt;b&gt; rose in Malm<text:span>ö</text:span>, says <text:a xlink:href="https://example.org/port">the port</text:a>.<office:annotation><text:p>Check this</text:p></office:annotation></text:p>
  ${odfTable("Rates", [
    ["Route", "Rate", "Note", "Days"],
    ["Gulf of Mexico to the north coast of Europe", "61.5", "", "18"],
    ["Baltic", "", "Closed by ice until the end of next month", "4"],
    ["Suez", "47", "Firm", "12"],
  ])}`;
const HEADING = '<style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph"/>';
const SLIDES = ["Bunkering", "Ballast"].map(
  (
    title,
  ) => `<draw:page><draw:frame presentation:class="title" svg:width="20cm" svg:height="3cm"><draw:text-box><text:p>${title}</text:p></draw:text-box></draw:frame>
    <draw:frame svg:y="5cm" svg:width="20cm" svg:height="3cm"><draw:text-box><text:p>${title} costs more.</text:p></draw:text-box></draw:frame></draw:page>`,
);
const FORMATS = `<number:percentage-style style:name="P"><number:number number:decimal-places="1" number:min-integer-digits="1"/><number:text>%</number:text></number:percentage-style>
  <number:date-style style:name="D"><number:year number:style="long"/><number:text>-</number:text><number:month number:style="long"/><number:text>-</number:text><number:day number:style="long"/></number:date-style>
  <number:number-style style:name="G" number:language="de" number:country="DE"><number:number number:decimal-places="0" number:min-integer-digits="1" number:grouping="true"/></number:number-style>
  ${["P", "D", "G"].map((name) => `<style:style style:name="${name}" style:family="table-cell" style:data-style-name="${name}"/>`).join("")}`;
const number = (value: number, style = "Default") => ({
  attributes: `office:value-type="float" office:value="${value}" table:style-name="${style}"`,
});
const workbook = (rate: number) =>
  odfTable("Spot", [
    ["Laytime rates"],
    ["Route", "Note", "Rate", "Share", "Fixed", "Tonnes"],
    ["Gulf", { attributes: "" }, number(rate), number(0.125, "P"), number(46023, "D"), number(1234, "G")],
  ]) +
  odfTable("2025", [
    ["Route", "Rate"],
    ["Gulf", number(9)],
  ]);

let files: Record<string, Buffer>;
let later: Record<string, Buffer>;
beforeAll(async () => {
  later = await saveAs(folder, "rates.fods", ["xlsx", "ods"], workbook(1.302), FORMATS);
  files = {
    ...(await saveAs(folder, "report.fodt", ["docx", "odt", "pdf"], REPORT, HEADING)),
    ...(await saveAs(folder, "rates.fods", ["xlsx", "ods"], workbook(1.251), FORMATS)),
    ...(await saveAs(folder, "talk.fodp", ["pptx", "odp"], SLIDES.join(""))),
  };
});

const read = (body: Buffer) => readPage({ url: "", type: "", body });
const download = (body: Buffer) => reply(200, { "content-type": "application/octet-stream" }, body);

test.for(["docx", "odt"])("a .%s file gives its headings, text, links and rows", async (format) => {
  expect(await read(files[format])).toMatchObject({
    title: "Tanker report",
    links: [{ url: "https://example.org/port", text: "the port" }],
    blocks: [
      { text: "Tanker report", heading: true },
      { text: "Demurrage <b> rose in Malmö, says the port.", heading: false },
      { text: "Route Rate Note Days" },
      { text: "Gulf of Mexico to the north coast of Europe 61.5 18" },
      {},
      {},
    ],
  });
});

test.for(["pptx", "odp"])("a .%s file gives its slides in order", async (format) => {
  const texts = (await read(files[format])).blocks.map(({ text }) => text);
  expect(texts).toEqual(["Bunkering", "Bunkering costs more.", "Ballast", "Ballast costs more."]);
});

test.for(["docx", "odt", "pdf"])("a cell of a .%s file is read past wrapped and empty cells", async (format) => {
  const gulf = "Gulf of Mexico to the north coast of Europe";
  const cells = [
    [gulf, "Rate"],
    [gulf, "Days"],
    ["Baltic", "Days"],
    ["Baltic", "Rate"],
    ["Suez", "Note"],
  ];
  const { see } = await watching({
    values: Object.fromEntries(cells.map(([row, column], at) => [`v${at}`, { row, column }])),
  });
  const { values } = await see(download(files[format]));
  expect(Object.values(values).map(({ text }) => text)).toEqual(["61.5", "18", "4", "", "Firm"]);
});

test.for(["xlsx", "ods"])("the cells of a .%s file read as they show, on the sheet that is named", async (format) => {
  const columns = ["Rate", "Share", "Fixed", "Tonnes"].map((column) => [
    column,
    { row: "Gulf", column, sheet: "spot" },
  ]);
  const old = { row: "Gulf", column: "Rate", sheet: 2025 };
  const { see } = await watching({ values: { ...Object.fromEntries(columns), old, lost: { ...old, sheet: "Term" } } });
  expect(await see(download(files[format]))).toMatchObject({
    reason: expect.stringContaining('no sheet "Term", only "Spot", "2025"'),
    values: {
      Rate: { number: "1.251" },
      Share: { text: "12.5%" },
      Fixed: { text: "2026-01-01" },
      Tonnes: { number: "1234" },
      old: { number: "9" },
    },
  });
  expect((await see(download(later[format]))).alerts).toMatchObject([{ message: "Rate went from 1.251 to 1.302" }]);
});

test("a spreadsheet is watched as text", async () => {
  const { see, api } = await watching();
  await see(download(files.xlsx));
  await see(download(later.xlsx));
  expect(JSON.stringify((await api.call("GET /api/alerts")).alerts)).toMatch(/Gulf.*1\.251.*1\.302/);
});

test("a crawl indexes office files, and add takes their folder", async () => {
  const type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
  const site = await serveSite({
    "/": html("Files", "Our files.", ["/report", "/talk"]),
    "/report": reply(200, { "content-type": type }, files.docx),
    "/talk": download(files.odp),
  });
  const { api } = startVortal();
  await crawlToEnd(api, { name: "files", seeds: [site.url] });
  expect((await searchFor(api, "files", "+demurrage")).hits).toMatchObject([{ title: "Tanker report" }]);
  expect((await searchFor(api, "files", "+ballast")).hits).toMatchObject([{ url: `${site.url}/talk` }]);

  mkdirSync(join(folder, "older"));
  writeFileSync(join(folder, "older", "NOTES.TXT"), "Laytime notes");
  writeFileSync(join(folder, "~$report.docx"), "a lock");
  const vortal = commandsOn(["--data", temporaryFolder()]);
  expect(await vortal("add", "files", folder)).toMatchObject([{ indexed: Object.keys(files).length + 1 }]);
  expect(await vortal("search", "files", "+laytime")).toMatchObject([{ total: 3 }]);
});

test("an archive that inflates past the limit is refused, whatever size it claims", async () => {
  const path = join(temporaryFolder(), "bomb.docx");
  const script = `import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as file: file.writestr("word/document.xml", " " * 10**8)`;
  execFileSync("python3", ["-c", script, path]);
  const bomb = readFileSync(path);
  await expect(read(bomb)).rejects.toThrow("inflates to more than the limit of 40 MB");
  bomb.writeUInt32LE(1000, bomb.lastIndexOf("PK\x01\x02") + 24);
  await expect(read(bomb)).rejects.toThrow(/damaged.*too many bytes/);
  await expect(read(files.docx.subarray(0, 900))).rejects.toThrow("damaged");
});
