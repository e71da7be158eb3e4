import { constants, deflateRawSync } from "node:zlib";

export interface Line {
  text: string;
  y: number;
  size?: number;
}

const stream = (content: string, entries = "") =>
  `<< ${entries} /Length ${content.length} >>\nstream\n${content}\nendstream`;
/** `/X` is the drawing with this object number. */
const resources = (drawing: number) => `/Resources << /Font << /F 5 0 R >> /XObject << /X ${drawing} 0 R >> >>`;

function onePage(content: string, { info = "", annotation = "", drawings = [] as string[], filter = "" }) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Annots [${annotation}] ${resources(7)} >>`,
    stream(content, filter),
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    `<< ${info} >>`,
    ...drawings.map((drawing, at) => stream(drawing, `/Subtype /Form /BBox [0 0 600 800] ${resources(8 + at)}`)),
  ];
  const size = objects.length + 1;
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${size}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${table}trailer\n<< /Size ${size} /Root 1 0 R /Info 6 0 R >>\nstartxref\n${file.length}\n%%EOF`,
    "latin1",
  );
}

/** A PDF of one page. `info` is its information dictionary, and `link` an address that it links to. */
export function pdfFile(lines: Line[], { info = "", link = "" } = {}) {
  const content = lines.map(({ text, y, size = 10 }) => `BT /F ${size} Tf 50 ${y} Td (${text}) Tj ET`).join("\n");
  const annotation = link && `<< /Subtype /Link /Rect [0 0 9 9] /A << /S /URI /URI (${link}) >> >>`;
  return onePage(content, { info, annotation });
}

/** Each drawing draws the next twice, and the last writes a letter. */
export const doublingPdf = (levels: number) =>
  onePage("/X Do", { drawings: [...Array(levels).fill("/X Do /X Do"), "BT /F 10 Tf (a) Tj ET"] });

/** Its page is this many megabytes of spaces, in a thousandth of that. */
export function inflatingPdf(megabytes: number) {
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([Buffer.of(0x78, 0x9c), ...Array(megabytes).fill(megabyte), deflateRawSync("")]);
  return onePage(packed.toString("latin1"), { filter: "/Filter /FlateDecode" });
}
