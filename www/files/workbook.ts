// Writes a workbook's sheets as CSV, with every number and date in one spelling whatever its cell's format.

import { checkFile, checkWorkbook, TooLarge } from "./size";

const workbooks = new WeakMap<Blob, Promise<Map<string, string>>>();

/** Each sheet's CSV, by name. A file is read once, however often it is asked for. */
export function sheetsOf(file: Blob, name: string): Promise<Map<string, string>> {
  const sheets = workbooks.get(file) ?? read(file, name);
  workbooks.set(file, sheets);
  // A failure may only be the library's download, which deserves another try.
  sheets.catch(() => workbooks.delete(file));
  return sheets;
}

export async function sheetAsCsv(file: Blob, name: string, sheet: string | null): Promise<string> {
  const sheets = [...(await sheetsOf(file, name))];
  const folded = (text: string): string => text.trim().toLowerCase();
  const found = sheets.find(([title]) => sheet === null || folded(title) === folded(sheet));
  if (found) return found[1];
  const titles = sheets.map(([title]) => JSON.stringify(title)).join(", ");
  throw new Error(`${name} has no sheet named ${JSON.stringify(sheet)}. Its sheets are ${titles}.`);
}

async function read(file: Blob, name: string): Promise<Map<string, string>> {
  const { default: readWorkbook } = await import("read-excel-file/universal");
  try {
    checkFile(name, file.size);
    const zip = new Uint8Array(await file.arrayBuffer());
    await checkWorkbook(name, zip);
    // Any number of cells can share one long string.
    let length = 0;
    const counted = (cell: unknown): string => {
      const text = asCsv(cell);
      length += text.length;
      checkFile(name, length);
      return text;
    };
    const sheets = await readWorkbook(zip.buffer);
    return new Map(
      sheets.map(({ sheet, data }) => [sheet, data.map((row) => row.map(counted).join(",")).join("\n")]),
    );
  } catch (cause) {
    if (cause instanceof TooLarge) throw cause;
    const message = `${name} cannot be read: it is damaged, has a password or is not an .xlsx workbook.`;
    throw new Error(`${message} Open it in a spreadsheet, and save it as .xlsx or CSV.`, { cause });
  }
}

function asCsv(cell: unknown): string {
  if (cell instanceof Date) return asIso(cell);
  if (typeof cell === "boolean") return cell ? "True" : "False";
  if (typeof cell === "string") return `"${cell.normalize().replaceAll('"', '""')}"`;
  return String(cell ?? "");
}

function asIso(date: Date): string {
  // A workbook counts in fractions of a day, so a whole second can arrive a millisecond short.
  const exact = new Date(date.getTime() + (date.getUTCMilliseconds() === 999 ? 1 : 0));
  return exact
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, "")
    .replace("T", " ");
}
