import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const KINDS = { fodt: "text", fods: "spreadsheet", fodp: "presentation" };
const NAMESPACES = Object.entries({
  ...Object.fromEntries(["office", "text", "table", "style", "presentation"].map((name) => [name, name])),
  draw: "drawing",
  number: "datastyle",
  svg: "svg-compatible",
  fo: "xsl-fo-compatible",
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);

/** Has LibreOffice save a flat OpenDocument file, such as rates.fods, in each of these formats. Gives their bytes. */
export async function saveAs(folder: string, name: string, formats: string[], body: string, styles = "") {
  const kind = KINDS[name.split(".")[1]];
  writeFileSync(
    join(folder, name),
    `<?xml version="1.0" encoding="UTF-8"?><office:document ${NAMESPACES.join(" ")} xmlns:xlink="http://www.w3.org/1999/xlink"
      office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.${kind}"><office:styles>${styles}</office:styles>
      <office:body><office:${kind}>${body}</office:${kind}></office:body></office:document>`,
  );
  const files: Record<string, Buffer> = {};
  for (const format of formats) {
    const args = [`-env:UserInstallation=file://${folder}/.profile`, "--headless", "--convert-to", format, name];
    await promisify(execFile)("soffice", args, { cwd: folder });
    files[format] = readFileSync(join(folder, name.replace(/\w+$/, format)));
  }
  return files;
}

/** A text is a cell of words, and anything else the cell's attributes. */
export const odfTable = (name: string, rows: (string | { attributes: string })[][]) =>
  `<table:table table:name="${name}"><table:table-column table:number-columns-repeated="${rows.at(-1).length}"/>${rows
    .map((row) =>
      row.map((it) =>
        typeof it === "string"
          ? `<table:table-cell office:value-type="string"><text:p>${it}</text:p></table:table-cell>`
          : `<table:table-cell ${it.attributes}/>`,
      ),
    )
    .map((cells) => `<table:table-row>${cells.join("")}</table:table-row>`)
    .join("")}</table:table>`;
