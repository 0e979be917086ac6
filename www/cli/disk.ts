// The command's reading and writing, with failures in plain words.

import { createReadStream, existsSync } from "node:fs";
import { mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { nodeHost } from "../engine/node-host";
import { utf8 } from "../files/decode";
import { FILE_BYTES } from "../limits";

/** For text, it is well past the engine's limits, which say more: it only keeps a wrong file out of memory. */
const MOST_BYTES = { text: 16 * 2 ** 20, table: FILE_BYTES };

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ENOTDIR: "part of its path is a file",
  EEXIST: "part of its path is a file",
};

export function reasonFor(cause: unknown): string {
  const { code = "", errno = 0, message } = cause as NodeJS.ErrnoException;
  return REASONS[code] ?? getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** `-` is standard input. */
export async function read(path: string, kind: keyof typeof MOST_BYTES): Promise<Blob> {
  const most = MOST_BYTES[kind];
  const tooLarge = new Error(`it is over ${most / 2 ** 20} MB, which is more than foldlab takes`);
  try {
    if (path !== "-" && (await stat(path)).size > most) throw tooLarge;
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for await (const chunk of path === "-"
      ? process.stdin
      : createReadStream(path, { highWaterMark: 2 ** 20 })) {
      size += chunk.length;
      if (size > most) throw tooLarge;
      chunks.push(chunk);
    }
    return new Blob(chunks);
  } catch (cause) {
    throw new Error(`${path} cannot be read: ${reasonFor(cause)}.`);
  }
}

/** Settings or a lesson, in UTF-8 or as Windows may save them. */
export async function readText(path: string): Promise<string> {
  const [file, decoder] = [await read(path, "text"), await nodeHost.decoder()];
  const text = utf8(new Uint8Array(await file.arrayBuffer())) ?? (await decoder.toText(file, path));
  if (text.includes("\0")) throw new Error(`${path} cannot be read: it is not a text file.`);
  return text;
}

/** Each under its path, and under its name alone. */
export async function readTables(paths: string[] = []): Promise<Record<string, Blob>> {
  const tables = new Map<string, Blob>();
  for (const path of paths) {
    const name = basename(path);
    const namesake = paths.find((other) => basename(other) === name && resolve(other) !== resolve(path));
    if (namesake)
      throw new Error(`${path} and ${namesake} would both be read as ${name}. Rename one of them.`);
    const table = await read(path, "table");
    tables.set(name, table).set(path, table);
  }
  return Object.fromEntries(tables);
}

/** The table at a path that the settings give, from the current folder or else from their own. */
export async function findTable(name: string, settingsPath: string): Promise<Blob | undefined> {
  const path = name.replace(/^~(?=[/\\])/, homedir);
  for (const place of [resolve(path), resolve(dirname(settingsPath), path)]) {
    if (existsSync(place)) return read(place, "table");
  }
  return undefined;
}

/** The real path of an ordinary file in the folder. Null if it is hidden, or if `..` or a link leads out. */
export async function fileWithin(folder: string, name: string): Promise<string | null> {
  const isPublic = (path: string): boolean => !path.split(/[/\\]/).some((part) => /^\../s.test(part));
  if (!isPublic(name)) return null;
  try {
    const root = await realpath(folder);
    const real = await realpath(join(root, name));
    const way = relative(root, real);
    return isPublic(way) && !isAbsolute(way) && (await stat(real)).isFile() ? real : null;
  } catch {
    return null;
  }
}

/** A full disk or Ctrl-C leaves the file as it was. */
export async function save(path: string, contents: Uint8Array | string): Promise<void> {
  try {
    const there = await stat(path).catch(() => null);
    // A device or a pipe is written to, and not replaced.
    if (there && !there.isFile()) return await writeFile(path, contents);
    const target = there ? await realpath(path) : path;
    const draft = join(dirname(target), `.foldlab-${process.pid}.part`);
    await mkdir(dirname(target), { recursive: true });
    // Renaming would get past a file that is only for reading.
    if (there) await writeFile(target, "", { flag: "a" });
    await writeFile(draft, contents, { mode: there?.mode })
      .then(() => rename(draft, target))
      .finally(() => rm(draft, { force: true }));
  } catch (cause) {
    throw new Error(`${path} cannot be saved: ${reasonFor(cause)}.`);
  }
}
