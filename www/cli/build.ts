// `foldlab build`: lessons to a site, or to one file.

import { realpath } from "node:fs/promises";
import { resolve } from "node:path";
import { course } from "../engine/node-course";
import { SettingsError } from "../engine/types";
import type { Format } from "../publish/formats";
import { site } from "../publish/site";
import { TARGETS } from "../publish/targets";
import type { ExportNote } from "../publish/types";
import { save } from "./disk";
import { writeFolder } from "./folder";
import { type LessonFile, MARKDOWN, readLessons } from "./lessons";
import { readRuntime, SITE } from "./runtime";

interface BuildOptions {
  to: "site" | Format;
  out: string;
  data?: string[];
}

export async function buildCommand(paths: string[], { to, out, data = [] }: BuildOptions): Promise<void> {
  if (!out) throw new Error("--out needs a path.");
  const lessons = await readLessons(paths, data);
  await refuseToOverwrite(out, [...paths, ...data, ...lessons.flatMap((lesson) => lesson.neighbours)]);
  for (const lesson of lessons) await review(lesson);
  if (process.exitCode) return;

  const tools = { course, runtime: await readRuntime() };
  const isOwnSite = to === "site" && resolve(out) === SITE;
  if (to === "site" && !isOwnSite && !tools.runtime.isFinished)
    throw new Error("foldlab itself is not fully built. Let ./build.sh finish, and run this again.");
  const note = ({ lesson, line, message }: ExportNote): void =>
    console.error(`${paths[lesson]}:${line}: ${message}`);
  if (to !== "site") await save(out, await TARGETS[to](lessons, { course, read: tools.runtime.read, note }));
  // The bundled course is built into the run-time's own folder.
  else await writeFolder(out, await site(lessons, tools), isOwnSite ? tools.runtime.paths : []);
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

/** A mistake such as `--out *.md` must not overwrite a lesson. */
async function refuseToOverwrite(out: string, sources: string[]): Promise<void> {
  const target = await realpath(out).catch(() => null);
  if (!target) return;
  if ((await Promise.all(sources.map((path) => realpath(path).catch(() => null)))).includes(target))
    throw new Error(`${out} is one of the files to be read. Give --out another name.`);
  if (MARKDOWN.test(target))
    throw new Error(`${out} is a Markdown file, which would be lost. Give --out another name.`);
}
