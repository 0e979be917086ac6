// Lessons as a SCORM 1.2 package: a page for each, beside one copy of the run-time.

import { EXERCISE_ID } from "../questions/host";
import { carry, type Lesson, renderLessons, type SiteFiles } from "./lessons";
import { withoutDeadLinks } from "./links";
import { contentsTag, pack } from "./pack";
import { page, titleOf } from "./page";
import type { Target } from "./types";
import { zip } from "./zip";

const SCRIPT = "foldlab/foldlab.js";
const STYLES = "foldlab/foldlab.css";

export const scorm: Target = async (sources, kit) => {
  const lessons = await renderLessons(sources, kit.course);
  const { script, styles, files } = await pack(lessons, kit);
  const encoder = new TextEncoder();
  const shared: SiteFiles = new Map([
    [SCRIPT, encoder.encode(script)],
    [STYLES, encoder.encode(styles)],
  ]);
  const addresses: Record<string, string> = {};
  for (const [path, bytes] of files) {
    // Not .gz, which some servers would unpack on the way.
    const address = `foldlab/${path.replace(/^assets\/|\.bin$/g, "")}.bin`;
    addresses[path] = address;
    shared.set(address, bytes);
  }

  const pages: [string, string][] = [];
  for (const lesson of lessons) {
    const head = [
      `<link rel="stylesheet" href="${STYLES}">`,
      contentsTag({ files: addresses, points: pointsOf(lesson) }),
      `<script defer src="${SCRIPT}"></script>`,
    ].join("\n");
    // Only the course system may take a student to another lesson, and leaving the frame would end this one.
    const html = withoutDeadLinks(lesson.rendered.html).replace(/<a (?=href="[^#])/g, '<a target="_blank" ');
    const rendered = { ...lesson.rendered, title: titleOf(lesson), html };
    pages.push([
      lesson.path,
      page({ rendered, name: lesson.slug, head, files: await carry(lesson, shared) }),
    ]);
  }

  const units = lessons.map((one) => ({ name: one.slug, title: titleOf(one), page: encodeURI(one.path) }));
  const engine = await kit.course();
  const manifest = await engine.ask("scormManifest", units, [...shared.keys()].map(encodeURI));
  return zip([["imsmanifest.xml", manifest], ...pages, ...shared]);
};

function pointsOf({ rendered }: Lesson): [string, number][] {
  const points = rendered.questions.map(({ id, points }): [string, number] => [id, points]);
  return rendered.html.includes("<fold-exercise") ? [...points, [EXERCISE_ID, 1]] : points;
}
