// A folder outside the checkout that lasts as long as the test file.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

/** `files` are contents by path. */
export function writeFiles(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}

export function useFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "foldlab-")));
  afterAll(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  return { folder, write: (more) => writeFiles(folder, more) };
}
