// Reads lessons from the disk with the files that they name, and checks them.

import { readFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import { course } from "../engine/node-course";
import type { Problem } from "../generated/course/foldlab";
import type { Source } from "../publish/types";
import { read, readTables } from "./commands";

export interface LessonFile extends Source {
  path: string;
  /** The images that are not there. */
  missing: Problem[];
}

export async function checkCommand(paths: string[], { data }: { data?: string[] }): Promise<void> {
  for (const { path, markdown, files, missing } of await readLessons(paths, data)) {
    const problems = [...(await (await course(files)).ask("checkLesson", markdown)), ...missing];
    problems.sort((one, other) => one.line - other.line);
    for (const { line, message } of problems) console.error(`${path}:${line}: ${message}`);
    if (problems.length > 0) process.exitCode = 1;
    else console.log(`${path}: ok`);
  }
}

export async function readLessons(paths: string[], data: string[] = []): Promise<LessonFile[]> {
  const [given, engine] = [await readTables(data), await course()];
  const lessons = paths.map(async (path) => {
    const markdown = new TextDecoder().decode(await read(path));
    const { tables, images } = await engine.ask("lessonFiles", markdown);
    const found = [...tables, ...images].map(async ({ name }) => {
      const file = Object.hasOwn(given, name) ? given[name] : await beside(path, name);
      return file ? [[name, file] as const] : [];
    });
    const files = Object.fromEntries((await Promise.all(found)).flat());
    const missing = images
      .filter(({ name }) => !Object.hasOwn(files, name))
      .map(({ name, line }) => ({ line, message: `There is no image ${name} beside the lesson.` }));
    return { path, name: basename(path).replace(/\.(md|markdown)$/i, ""), markdown, files, missing };
  });
  return Promise.all(lessons);
}

/** A lesson may be a stranger's, so it can have nothing published from outside its own folder. */
async function beside(lesson: string, name: string): Promise<Blob | undefined> {
  if (isAbsolute(name) || name.split(/[/\\]/).includes("..")) return undefined;
  return readFile(join(dirname(lesson), name)).then(
    (bytes) => new Blob([bytes]),
    () => undefined,
  );
}
