// The commands that read a settings file.

import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { exportScript, type Files, run, SettingsError, split } from "../engine/node";
import { describeMistake, describeReport, progressLine } from "./print";

interface Options {
  data?: string[];
  json?: boolean;
}

export function runCommand(path: string, { data, json }: Options): Promise<void> {
  return withSettings(path, data, async (settings, files) => {
    const progress = progressLine(process.stderr);
    const report = await run(settings, { files, onProgress: progress.show }).finally(progress.clear);
    console.log(json ? JSON.stringify(report) : describeReport(report));
  });
}

export function splitCommand(path: string, { data, json }: Options): Promise<void> {
  return withSettings(path, data, async (settings, files) => {
    const { folds } = await split(settings, { files });
    if (json) return console.log(JSON.stringify({ folds }));
    for (const [round, { train, validation }] of folds.entries()) {
      console.log(
        `Fold ${round + 1}\n  train:      ${train.join(" ")}\n  validation: ${validation.join(" ")}`,
      );
    }
  });
}

export function exportCommand(
  path: string,
  { data, to }: Options & { to: "pytorch" | "ray" },
): Promise<void> {
  return withSettings(path, data, async (settings, files) => {
    const { script, cleaned } = await exportScript(settings, to, { files });
    if (cleaned) {
      await saveNew(cleaned.name, cleaned.text);
      console.error(`Saved ${cleaned.name}, which the script reads.`);
    }
    process.stdout.write(script);
  });
}

/** Never replaces a file. One that already holds this text is as good as saved. */
async function saveNew(path: string, text: string): Promise<void> {
  await writeFile(path, text, { flag: "wx" }).catch(async (cause: NodeJS.ErrnoException) => {
    if (cause.code !== "EEXIST") throw new Error(`${path} cannot be saved: ${cause.message}.`);
    if (Buffer.from(text).equals(await read(path))) return;
    throw new Error(`A different ${path} is already in this folder. Move or delete it, and export again.`);
  });
}

async function withSettings(
  path: string,
  data: string[] = [],
  action: (settings: string, files: Files) => Promise<void>,
): Promise<void> {
  const settings = path === "-" ? await readAll(process.stdin) : new TextDecoder().decode(await read(path));
  const files = await readTables(data);
  try {
    await action(settings, files);
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    console.error(error.diagnostics.map((mistake) => describeMistake(mistake, path, settings)).join("\n\n"));
    process.exitCode = 1;
  }
}

/** Each under its path, and under its name alone. */
export async function readTables(paths: string[]): Promise<Record<string, Blob>> {
  const tables = await Promise.all(
    paths.map(async (path) => ({ path, bytes: new Blob([await read(path)]) })),
  );
  return Object.fromEntries(
    tables.flatMap(({ path, bytes }) => [basename(path), path].map((name) => [name, bytes])),
  );
}

export async function read(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return readFile(path).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(
      `${path} cannot be read: ${cause.code === "ENOENT" ? "there is no such file" : cause.message}.`,
    );
  });
}
