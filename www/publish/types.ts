// What every way of publishing lessons starts from.

import type { Course } from "../engine/course";
import type { Files } from "../engine/types";

export interface LessonSource {
  /** Its file's name, without the folder or the `.md`. */
  name: string;
  markdown: string;
  /** Its own tables, by the names that the settings use, and its images, by their paths. */
  files: Record<string, Blob>;
}

/** foldlab's own site, without the bundled lessons. */
export interface Runtime {
  paths: string[];
  read(path: string): Promise<Uint8Array>;
}

export interface Tools {
  course(files?: Files): Promise<Course>;
  runtime: Runtime;
}

/** Something that the author should know of a lesson: mostly, what a format could not hold. */
export interface ExportNote {
  /** The lesson's place among the sources. */
  lesson: number;
  line: number;
  message: string;
}

/** What a format that is one file is made with, in a page or in Node. */
export interface ExportTools {
  course: Tools["course"];
  read: Runtime["read"];
  note(note: ExportNote): void;
}

/** Makes one file of some lessons. */
export type Target = (sources: LessonSource[], tools: ExportTools) => Promise<Uint8Array | string>;
