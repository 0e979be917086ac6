// Turns a saved file into the UTF-8 text that the engine reads. It must never know what a cell means.

import * as wasm from "../generated/decoder/foldlab";

/** Null if the bytes are anything else. UTF-16 can be valid UTF-8 too, but for its zeros. */
export function utf8(bytes: Uint8Array): string | null {
  try {
    return bytes.subarray(0, 2).includes(0) ? null : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** Null unless the file is UTF-8 already. A blob crosses threads uncopied. */
export async function fromUtf8(file: Blob): Promise<Blob | null> {
  const text = utf8(await bytesOf(file));
  if (text === null) return null;
  // Text of one byte a letter has no accents.
  return text.length === file.size || text === text.normalize() ? file : converted(text);
}

export async function fromText(
  module: WebAssembly.Module,
  file: Blob,
  name: string,
  encoding?: string,
): Promise<Blob> {
  return converted((await started(module)).readText(name, await bytesOf(file), encoding));
}

export async function fromSheet(
  module: WebAssembly.Module,
  file: Blob,
  name: string,
  sheet: string | null,
): Promise<Blob> {
  return converted((await started(module)).sheetAsCsv(name, await bytesOf(file), sheet));
}

export async function sheetNames(module: WebAssembly.Module, file: Blob, name: string): Promise<string[]> {
  return (await started(module)).sheetNames(name, await bytesOf(file));
}

let starting: Promise<unknown> | undefined;

async function started(module: WebAssembly.Module): Promise<typeof wasm> {
  starting ??= wasm.default({ module_or_path: module });
  await starting;
  return wasm;
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * An accented letter has two encodings, which would otherwise be two levels. The byte-order mark tells the
 * engine that pandas would not read the saved file as this text.
 */
function converted(text: string): Blob {
  return new Blob(["\ufeff", text.normalize()]);
}
