// Writes a site into a folder that may hold other things. It replaces or deletes only what it wrote itself,
// and only while that is unchanged.

import { createHash } from "node:crypto";
import { readFile, rm, stat } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { reasonFor, save } from "./disk";

const RECORD = ".foldlab-site.json";
const VERSION = 1;

/** Each file's SHA-256, by its path. */
type Digests = Map<string, string>;

/** `owned` are further paths that may be replaced, and that it never deletes. Nothing is written if anything is in the way. */
export async function writeFolder(
  folder: string,
  files: Map<string, Uint8Array>,
  owned: string[],
): Promise<void> {
  const found = await stat(folder).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "ENOENT") throw new Error(`${folder} cannot be saved: ${reasonFor(cause)}.`);
  });
  if (found && !found.isDirectory())
    throw new Error(`${folder} is a file, and a site is a folder. Give --out another name.`);
  const before = await readRecord(folder);
  const after: Digests = new Map();
  const changed: [string, Uint8Array][] = [];
  for (const [path, bytes] of files) {
    const [there, wanted] = [await digestAt(join(folder, path)), digest(bytes)];
    const isOurs = there === null || there === before.get(path) || owned.includes(path);
    if (!isOurs && there !== wanted) {
      const why = before.has(path) ? "has been changed since the last build" : "is not from an earlier build";
      throw new Error(
        `${join(folder, path)} ${why}, so nothing was written. Move it, or give --out another folder.`,
      );
    }
    if (isOurs && !owned.includes(path)) after.set(path, wanted);
    if (there !== wanted) changed.push([join(folder, path), bytes]);
  }

  for (const [path, bytes] of changed) await save(path, bytes);
  for (const [path, written] of before) {
    if (!files.has(path) && (await digestAt(join(folder, path))) === written) await rm(join(folder, path));
  }
  await save(join(folder, RECORD), JSON.stringify({ version: VERSION, files: Object.fromEntries(after) }));
}

/** A record that cannot be read owns nothing. */
async function readRecord(folder: string): Promise<Digests> {
  const record = await readFile(join(folder, RECORD), "utf8")
    .then(JSON.parse)
    .catch(() => null);
  const entries = Object.entries<string>(record?.version === VERSION ? (record.files ?? {}) : {});
  return new Map(entries.filter(([path]) => !isAbsolute(path) && !path.split(/[/\\]/).includes("..")));
}

function digest(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Null where there is nothing, and empty for something that is not a readable file. */
function digestAt(path: string): Promise<string | null> {
  return readFile(path).then(digest, ({ code }: NodeJS.ErrnoException) => (code === "ENOENT" ? null : ""));
}
