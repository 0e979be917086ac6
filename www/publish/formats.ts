// The single files that lessons can be published as. Light enough for a page to list them before loading any.

export const FORMATS = {
  html: {
    label: "One HTML file",
    purpose: "Runs from a USB stick or an email, with no connection.",
    suffix: ".html",
    type: "text/html",
  },
  scorm: {
    label: "SCORM 1.2",
    purpose: "For any course system: live playgrounds, and the score is reported.",
    suffix: "-scorm.zip",
    type: "application/zip",
  },
  gift: {
    label: "GIFT",
    purpose: "The questions alone, for Moodle’s question bank.",
    suffix: "-gift.txt",
    type: "text/plain",
  },
  qti: {
    label: "QTI 1.2",
    purpose: "The questions alone, as a Canvas quiz.",
    suffix: "-qti.zip",
    type: "application/zip",
  },
};

export type Format = keyof typeof FORMATS;
