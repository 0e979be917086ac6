// Turns a saved file into the UTF-8 text that the engine reads. It must never know what a cell means.

import { checkFile } from "./size";
import { sheetAsCsv, sheetsOf } from "./workbook";

const WORKBOOK = /\.(xlsx|xlsm|xls|xlsb|ods|numbers)$/i;
const SAMPLE_BYTES = 16_384;

/** A text file as UTF-8, or a workbook's sheet (by default the first) as CSV. A blob crosses threads uncopied. */
export async function toUtf8Table(file: Blob, name: string, sheet: string | null): Promise<Blob> {
  if (WORKBOOK.test(name)) return converted(await sheetAsCsv(file, name, sheet));
  checkFile(name, file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const ascii = asciiLength(bytes);
  // chardet takes seconds over a large file, so it gets the stretch where the bytes stop being ASCII.
  const start = ascii < bytes.length ? ascii - (ascii % 2) : 0;
  const encoding = await encodingOf(bytes.subarray(start, start + SAMPLE_BYTES));
  if (encoding === "UTF-8" && ascii === bytes.length) return file;
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no euro sign.
  const saved = new TextDecoder(encoding).decode(bytes, { stream: true });
  // An accented letter has two encodings, which would otherwise be two levels.
  const text = saved.normalize();
  return encoding === "UTF-8" && text === saved ? file : converted(text);
}

/** A workbook's sheets, in order. A text file has none. */
export async function sheetNames(file: Blob, name: string): Promise<string[]> {
  return WORKBOOK.test(name) ? [...(await sheetsOf(file, name)).keys()] : [];
}

/** The byte-order mark tells the engine that pandas would not read the saved file as this text. */
function converted(text: string): Blob {
  return new Blob(["\ufeff", text]);
}

function asciiLength(bytes: Uint8Array): number {
  let length = 0;
  while (length < bytes.length && (bytes[length] as number) < 128) length++;
  return length;
}

async function encodingOf(sample: Uint8Array): Promise<string> {
  const { analyse } = await import("chardet");
  // A table has too few words for it to tell one legacy code page from another.
  return analyse(sample).find((match) => /^UTF-(8|16)/.test(match.name))?.name ?? "windows-1252";
}
