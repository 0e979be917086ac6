// Refuses a file that is past a limit before it is read, and a workbook before its library unpacks it.

import { FILE_BYTES, ROWS, WORKBOOK_BYTES, WORKBOOK_CELLS } from "../limits";

const SAMPLE = "Try a sample of its rows here, and run the whole file in Python.";
const TAG = /<(?:\w+:)?(c|row)\s[^<>]*>/g;
const PLACE = /\sr\s*=\s*["']([^"']*)/;

/** Its message is for the reader. */
export class TooLarge extends Error {}

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20).toLocaleString("en")} MB`;

export function checkFile(name: string, bytes: number): void {
  if (bytes > FILE_BYTES)
    throw new TooLarge(`${name} holds more than the limit of ${megabytes(FILE_BYTES)}. ${SAMPLE}`);
}

/** The library unpacks every part, and fills each sheet with empty cells up to its last row and column. */
export async function checkWorkbook(name: string, zip: Uint8Array): Promise<void> {
  const { unzipSync } = await import("fflate");
  let [unpacked, cells] = [0, 0];
  unzipSync(zip, {
    // A part is given the room that it claims and no more, so a false claim gains nothing.
    filter: ({ size, originalSize }) => {
      unpacked += Math.max(size, originalSize);
      return false;
    },
  });
  if (unpacked > WORKBOOK_BYTES) {
    const size = `${megabytes(unpacked)}, and the limit is ${megabytes(WORKBOOK_BYTES)}`;
    throw new TooLarge(`${name} unpacks to ${size}. Save the sheet that you need as CSV.`);
  }
  for (const part of Object.values(unzipSync(zip))) {
    const { rows, area } = extent(new TextDecoder().decode(part));
    cells += area;
    if (rows <= ROWS && cells <= WORKBOOK_CELLS) continue;
    const most = `${ROWS.toLocaleString("en")} rows or ${WORKBOOK_CELLS.toLocaleString("en")} cells`;
    const hint = "Empty cells count, so look for a stray value far below or to the right of the table.";
    throw new TooLarge(`${name} reaches past the limit of ${most}. ${hint}`);
  }
}

/** The last row that a sheet's XML names, and the rectangle up to the last cells that hold anything. */
function extent(xml: string): { rows: number; area: number } {
  let [rows, row, height, width] = [0, 0, 0, 0];
  for (const [tag, kind] of xml.matchAll(TAG)) {
    const place = PLACE.exec(tag)?.[1] ?? "";
    let [column, letters] = [0, 0];
    for (; place.charCodeAt(letters) > 64; letters++) column = 26 * column + place.charCodeAt(letters) - 64;
    const number = Number(place.slice(letters));
    if (Number.isNaN(number)) throw new SyntaxError(`${place} is no place in a sheet.`);
    row = kind === "row" ? number : Math.max(row, number);
    rows = Math.max(rows, row);
    if (kind === "c" && !tag.endsWith("/>"))
      [height, width] = [Math.max(height, row), Math.max(width, column)];
  }
  return { rows, area: height * width };
}
