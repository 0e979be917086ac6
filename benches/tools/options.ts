// What the command line asked for.

import { resolve } from "node:path";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" } },
  allowPositionals: true,
});

/** Toy sizes, and one sample of each. */
export const isQuick = values.quick ?? false;
export const names = positionals;

/** What is prepared and served. */
export const OUT = resolve("benches/out");

/** `cpu:blobs` keeps only that section's rows with "blobs" in their names. */
export function isWanted(section: string, row: string): boolean {
  const words = names.filter((name) => name.startsWith(`${section}:`)).map((name) => name.split(":")[1]);
  return words.length === 0 || words.some((word) => row.includes(word ?? ""));
}
