// The licences of foldlab, its data and its libraries, which must go with every copy of the site.

import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

const read = (path: string): string => readFileSync(path, "utf8").trim();

/** Writes licences.txt. */
export const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const sections = [
      `foldlab (MIT OR Apache-2.0)\n\n${read("LICENSE-MIT")}\n\n${read("LICENSE-APACHE")}`,
      read("data/README.md"),
      "The libraries below are used unchanged. The source of each is the crate or npm package of that name and version.",
      `${read("scripts/licences/packages.txt")}\n\n${read("scripts/licences/crates.txt")}\n`,
    ];
    // The mark tells a browser that a text file is in UTF-8.
    const source = `\ufeff${sections.join(`\n\n${"=".repeat(80)}\n\n`)}`;
    this.emitFile({ type: "asset", fileName: "licences.txt", source });
  },
};
