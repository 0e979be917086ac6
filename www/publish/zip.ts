import { strToU8, type Zippable, zipSync } from "fflate";

/** In local time, as a zip's dates are. One date for all makes the same lessons give the same bytes. */
const DATE = new Date(2000, 0, 1, 12);

export function zip(files: Iterable<[string, Uint8Array | string]>): Uint8Array {
  const entries: Zippable = {};
  for (const [path, contents] of files) {
    // A .bin is gzipped already.
    entries[path] = [
      typeof contents === "string" ? strToU8(contents) : contents,
      { level: path.endsWith(".bin") ? 0 : 6 },
    ];
  }
  return zipSync(entries, { mtime: DATE });
}
