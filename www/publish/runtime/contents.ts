// What the build tells the run-time of a standalone export, as JSON in a <script> of this id.

export const CONTENTS_ID = "foldlab-contents";

export interface Contents {
  /** Where each of foldlab's own files is, gzipped, by its name on the site: a `data:` URL or a path. */
  files: Record<string, string>;
  /** In a lesson of a SCORM package. */
  scoring?: Scoring;
  /** In the frame around a package's lessons: their addresses. */
  pages?: string[];
}

export interface Scoring {
  /** This lesson's name and its address. */
  lesson: string;
  page: string;
  /** What each question in the package is worth, by `LESSON/ID`. */
  points: [string, number][];
}
