// The decoder as the engine has it, and workbooks to give it.

import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import * as decode from "../../www/files/decode";
import { Decoder } from "../../www/files/decoder";

export const decoder = new Decoder(
  (action) => action(decode),
  async () => new WebAssembly.Module(readFileSync("www/generated/decoder/foldlab_bg.wasm")),
);

const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** The styles 1 to 3 of a cell are a date, a duration and a time of day. */
const STYLES = [0, 14, 46, 20].map((format) => `<xf numFmtId="${format}"/>`).join("");

interface Sheet {
  name?: string;
  state?: string;
  rows: string;
  /** XML that follows the rows. */
  after?: string;
}

export function xlsx(sheets: Sheet[], { settings = "", strings = "" } = {}): Uint8Array {
  const each = (xml: (sheet: Sheet, index: number) => string): string => sheets.map(xml).join("");
  const relationship = (id: string, type: string, target: string): string =>
    `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`;
  const listed = each(
    ({ name = "Data", state = "visible" }, index) =>
      `<sheet name="${name}" state="${state}" r:id="s${index}"/>`,
  );
  const related = [
    each((_, index) => relationship(`s${index}`, "worksheet", `worksheets/${index}.xml`)),
    relationship("styles", "styles", "styles.xml"),
    relationship("strings", "sharedStrings", "sharedStrings.xml"),
  ];
  return zipped({
    "_rels/.rels": `<Relationships>${relationship("book", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONSHIPS}">${settings}<sheets>${listed}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${related.join("")}</Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs>${STYLES}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
    ...Object.fromEntries(
      sheets.map(({ rows, after = "" }, index) => [
        `xl/worksheets/${index}.xml`,
        `<worksheet><sheetData>${rows}</sheetData>${after}</worksheet>`,
      ]),
    ),
  });
}

/** Neither rows nor cells say where they are. Text that begins with `<` is a cell's XML. */
export function rowsOf(...rows: (string | number)[][]): string {
  const cell = (value: string | number): string => {
    if (typeof value === "number") return `<c><v>${value}</v></c>`;
    return value.startsWith("<") ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  return rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
}

function zipped(parts: Record<string, string>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
