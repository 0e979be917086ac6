// Chooses how a saved file is decoded. Only a workbook, or text that is not UTF-8, needs the decoder's WebAssembly.

import { FILE_BYTES } from "../limits";
import type * as decode from "./decode";

const WORKBOOK = /\.(xlsx|xlsm|xls|xlsb|ods|numbers)$/i;
const PREAMBLE = /^#foldlab-.*\n/;

type Decoding = Pick<typeof decode, "fromUtf8" | "fromText" | "fromSheet" | "sheetNames">;
/** Runs `action` where the decoding is done, which in a browser is a worker. */
type Call = <T>(action: (decoding: Decoding) => Promise<T>) => Promise<T>;

export class Decoder {
  readonly #call: Call;
  readonly #module: () => Promise<WebAssembly.Module>;

  constructor(call: Call, module: () => Promise<WebAssembly.Module>) {
    this.#call = call;
    this.#module = module;
  }

  /**
   * A text file as UTF-8, or a workbook's sheet as CSV: by default the first that is not hidden. Under the
   * workbook's name, that CSV is a workbook of the one sheet.
   */
  async toUtf8Table(file: Blob, name: string, sheet: string | null, encoding?: string | null): Promise<Blob> {
    checkSize(file, name);
    const isWorkbook = WORKBOOK.test(name);
    const ready = isWorkbook || encoding ? null : await this.#call((decoding) => decoding.fromUtf8(file));
    if (ready) return ready;
    const module = await this.#module();
    return this.#call((decoding) =>
      isWorkbook
        ? decoding.fromSheet(module, file, name, sheet)
        : decoding.fromText(module, file, name, encoding ?? undefined),
    );
  }

  /** A file's text, or all the cells of a workbook, without the line that describes them to the engine. */
  async toText(file: Blob, name: string): Promise<string> {
    const sheets = await this.sheetNames(file, name);
    const read = async (sheet: string | null): Promise<string> =>
      (await (await this.toUtf8Table(file, name, sheet)).text()).replace(PREAMBLE, "");
    return (await Promise.all((sheets.length > 0 ? sheets : [null]).map(read))).join("\n");
  }

  /** A workbook's sheets, with the hidden ones last. A text file has none. */
  async sheetNames(file: Blob, name: string): Promise<string[]> {
    if (!WORKBOOK.test(name)) return [];
    checkSize(file, name);
    const module = await this.#module();
    return this.#call((decoding) => decoding.sheetNames(module, file, name));
  }
}

function checkSize(file: Blob, name: string): void {
  if (file.size <= FILE_BYTES) return;
  const hint = "Try a sample of its rows here, and run the whole file in Python.";
  throw new Error(`${name} holds more than the limit of ${FILE_BYTES / 2 ** 20} MB. ${hint}`);
}
