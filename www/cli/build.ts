// `foldlab build`: lessons to a site, or to one file.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { course } from "../engine/node-course";
import { SettingsError } from "../engine/types";
import type { Format } from "../publish/formats";
import { RUNTIME_LIST, site } from "../publish/site";
import { TARGETS } from "../publish/targets";
import type { Note, Runtime, RuntimeList } from "../publish/types";
import { writeFolder } from "./folder";
import { type LessonFile, readLessons } from "./lessons";
import { SITE } from "./serve";

interface Options {
  to: "site" | Format;
  out: string;
  data?: string[];
}

export async function buildCommand(paths: string[], { to, out, data = [] }: Options): Promise<void> {
  if ([...paths, ...data].some((path) => resolve(path) === resolve(out)))
    throw new Error(`${out} is one of the files to be read. Give --out another name.`);
  const lessons = await readLessons(paths, data);
  for (const lesson of lessons) await review(lesson);
  if (process.exitCode) return;

  const tools = { course, runtime: await readRuntime() };
  const note = ({ lesson, line, message }: Note): void =>
    console.error(`${paths[lesson]}:${line}: ${message}`);
  if (to !== "site") await save(out, await TARGETS[to](lessons, { course, read: tools.runtime.read, note }));
  // The bundled course is built into the run-time's own folder.
  else await writeFolder(out, await site(lessons, tools), resolve(out) === SITE ? tools.runtime.paths : []);
  console.log(`Built ${out}.`);
}

/** A lesson that cannot be shown is an error. One whose playground complains can still be read. */
async function review({ path, markdown, files, missing }: LessonFile): Promise<void> {
  const engine = await course(files);
  try {
    await engine.ask("renderLesson", markdown, 0);
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    for (const { span, message } of error.diagnostics)
      console.error(`${path}:${span?.line ?? 1}: ${message}`);
    process.exitCode = 1;
    return;
  }
  for (const { line, message } of [...(await engine.ask("brokenFences", markdown)), ...missing])
    console.error(`${path}:${line}: warning: ${message}`);
}

async function readRuntime(): Promise<Runtime> {
  const { files }: RuntimeList = JSON.parse(await readFile(join(SITE, RUNTIME_LIST), "utf8"));
  return { paths: files, read: (path) => readFile(join(SITE, path)) };
}

async function save(path: string, contents: Uint8Array | string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, contents);
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new Error(`${path} cannot be saved: ${code === "EISDIR" ? "it is a folder" : message}.`);
  }
}
