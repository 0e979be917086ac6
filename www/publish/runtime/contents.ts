// What the build tells the run-time of a page that travels, as JSON in a <script> of this id.

export const CONTENTS_ID = "foldlab-contents";

export interface Contents {
  /** Where each of foldlab's own files is, gzipped, by its name on the site: a `data:` URL or a path. */
  files: Record<string, string>;
  /** In a SCORM package: each question's id, and what it is worth. */
  points?: [string, number][];
}
