// Turns a saved file into the UTF-8 text that the engine reads. It must never know what a cell means.

import { decode } from "./encoding";
import { checkFile } from "./size";
import { sheetAsCsv, sheetsOf } from "./workbook";

const WORKBOOK = /\.(xlsx|xlsm|xls|xlsb|ods|numbers)$/i;

/** A text file as UTF-8, or a workbook's sheet (by default the first) as CSV. A blob crosses threads uncopied. */
export async function toUtf8Table(file: Blob, name: string, sheet: string | null): Promise<Blob> {
  if (WORKBOOK.test(name)) return converted(await sheetAsCsv(file, name, sheet));
  checkFile(name, file.size);
  const saved = await decode(new Uint8Array(await file.arrayBuffer()));
  // An accented letter has two encodings, which would otherwise be two levels. A byte a letter leaves just one.
  const text = saved.text.length === file.size ? saved.text : saved.text.normalize();
  return saved.isUtf8 && text === saved.text ? file : converted(text);
}

/** A workbook's sheets, in order. A text file has none. */
export async function sheetNames(file: Blob, name: string): Promise<string[]> {
  return WORKBOOK.test(name) ? [...(await sheetsOf(file, name)).keys()] : [];
}

/** The byte-order mark tells the engine that pandas would not read the saved file as this text. */
function converted(text: string): Blob {
  return new Blob(["\ufeff", text]);
}
