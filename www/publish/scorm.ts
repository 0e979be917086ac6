// Lessons as a SCORM 1.2 package: a page for each, beside one copy of the run-time. The course system launches
// one page and keeps one score, so several lessons get a frame around them.

import { EXERCISE_ID } from "../questions/host";
import { commonHead, escapeHtml } from "./frame";
import { addOwnFiles, type Lesson, renderLessons, type SiteFiles } from "./lessons";
import { linked, withoutDeadLinks } from "./links";
import { contentsTag, pack } from "./pack";
import { page, titleOf } from "./page";
import type { Contents } from "./runtime/contents";
import { doMarksFit } from "./runtime/suspend-data";
import type { Target } from "./types";
import { zip } from "./zip";

const SCRIPT = "foldlab/foldlab.js";
const STYLES = "foldlab/foldlab.css";
/** No lesson's page has a dot in its name. */
const FRAME = "foldlab.course.html";

export const scorm: Target = async (sources, tools) => {
  const lessons = await renderLessons(sources, tools.course);
  const { script, styles, files } = await pack(lessons, tools);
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

  const head = (contents: Omit<Contents, "files">): string =>
    [
      `<link rel="stylesheet" href="${STYLES}">`,
      contentsTag({ files: addresses, ...contents }),
      `<script defer src="${SCRIPT}"></script>`,
    ].join("\n");
  const points = lessons.flatMap(pointsOf);
  if (lessons.length > 1 && !doMarksFit(points.map(([key]) => key)))
    throw new Error(
      `A course system has no room for the marks of ${points.length} questions. Make two packages.`,
    );
  const links = lessons.map((lesson) => ({ title: titleOf(lesson), address: encodeURI(lesson.path) }));
  const pages = new Map<string, string>();
  for (const [current, lesson] of lessons.entries()) {
    const html = withoutDeadLinks(linked(lesson.rendered.html, lessons), lessons)
      // Leaving the frame would end the visit.
      .replace(/<a (?=href="(https?|mailto):)/gi, '<a target="_blank" ');
    const text = page({
      rendered: { ...lesson.rendered, title: titleOf(lesson), html },
      name: lesson.slug,
      head: head({ scoring: { lesson: lesson.slug, page: encodeURI(lesson.path), points } }),
      files: await addOwnFiles(lesson, shared),
      navigation: { lessons: links, current },
    });
    pages.set(lesson.path, text);
  }

  const [first] = lessons;
  if (!first) throw new TypeError("There is no lesson to publish.");
  const launched = lessons.length > 1 ? FRAME : first.path;
  if (launched === FRAME)
    pages.set(FRAME, frame(titleOf(first), head({ pages: links.map(({ address }) => address) })));
  const sco = { name: first.slug, title: titleOf(first), page: encodeURI(launched) };
  const others = [...pages.keys(), ...shared.keys()].filter((path) => path !== launched);
  const manifest = await (await tools.course()).ask("scormManifest", sco, others.map(encodeURI));
  return zip([["imsmanifest.xml", manifest], ...pages, ...shared]);
};

function pointsOf({ rendered, slug }: Lesson): [string, number][] {
  const exercise = rendered.html.includes("<fold-exercise") ? [{ id: EXERCISE_ID, points: 1 }] : [];
  return [...rendered.questions, ...exercise].map(({ id, points }) => [`${slug}/${id}`, points]);
}

function frame(title: string, head: string): string {
  return `<!doctype html>
<html lang="en">
<head>
${commonHead()}
<title>${escapeHtml(title)} · foldlab</title>
${head}
</head>
<body>
<main><iframe class="lessons" title="${escapeHtml(title)}"></iframe></main>
</body>
</html>
`;
}
