import { expect, test } from "vitest";
import { readPage } from "../../shared/page/read.ts";
import { doublingPdf, pdfFile } from "./pdf-file.ts";

const lines = [
  { text: "Tanker rates", y: 700, size: 20 },
  { text: "Rates for very large crude carri-", y: 660 },
  { text: "ers rose in March.", y: 648 },
  { text: "They fell again.", y: 620 },
];
const read = (body, type = "application/pdf") => readPage({ url: "https://example.org/a.pdf", type, body });

test.each(["application/pdf", "", "text/html", "application/octet-stream"])(
  "a PDF sent as '%s' is read",
  async (type) => {
    const info = "/Title (Microsoft Word - a.doc) /CreationDate (D:20240305120000Z)";
    const body = pdfFile(lines, { info, link: "https://example.org/more" });
    expect(await read(body, type)).toMatchObject({
      title: "Tanker rates",
      published: "2024-03-05",
      links: [{ url: "https://example.org/more" }],
      blocks: [
        { text: "Tanker rates", heading: true },
        { text: "Rates for very large crude carriers rose in March.", heading: false },
        { text: "They fell again." },
      ],
    });
    expect(body.length).toBeGreaterThan(0);
  },
);

test("what cannot be read is refused with its cause", async () => {
  await expect(read(pdfFile([]))).rejects.toThrow(/holds no text/);
  await expect(read(Buffer.from("%PDF-1.4 and no more"))).rejects.toThrow(/damaged/);
  await expect(read(Buffer.from("PK\x03\x04\0"), "application/octet-stream")).rejects.toThrow(/not a kind of page/);
  await expect(read(Buffer.from("PK\x03\x04\0"), "")).rejects.toThrow(/not an HTML, PDF, office or text file/);
});

test("text that a drawing repeats is read each time", async () => {
  expect((await read(doublingPdf(3))).blocks).toMatchObject([{ text: "aaaaaaaa" }]);
});
