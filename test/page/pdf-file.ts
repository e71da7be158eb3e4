export interface Line {
  text: string;
  y: number;
  size?: number;
}

/** A PDF of one page. `info` is its information dictionary, and `link` an address that it links to. */
export function pdfFile(lines: Line[], { info = "", link = "" } = {}) {
  const content = lines.map(({ text, y, size = 10 }) => `BT /F ${size} Tf 50 ${y} Td (${text}) Tj ET`).join("\n");
  const annotation = link && `<< /Subtype /Link /Rect [0 0 9 9] /A << /S /URI /URI (${link}) >> >>`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Annots [${annotation}] /Resources << /Font << /F 5 0 R >> >> >>`,
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    `<< ${info} >>`,
  ];
  let file = "%PDF-1.4\n";
  let table = "xref\n0 7\n0000000000 65535 f \n";
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(`${file}${table}trailer\n<< /Size 7 /Root 1 0 R /Info 6 0 R >>\nstartxref\n${file.length}\n%%EOF`);
}
