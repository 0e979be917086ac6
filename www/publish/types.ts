// What every way of publishing lessons starts from.

import type { Course } from "../engine/course";
import type { Files } from "../engine/types";

export interface Source {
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

/** The run-time's description of itself, in runtime.json. */
export interface RuntimeList {
  version: 1;
  script: string;
  styles: string[];
  logo: string;
  files: string[];
}

export interface Tools {
  course(files?: Files): Promise<Course>;
  runtime: Runtime;
}

/** Makes one file of some lessons. */
export type Target = (sources: Source[], tools: Tools) => Promise<Uint8Array | string>;
