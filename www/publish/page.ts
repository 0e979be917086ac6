// The page around a lesson. The lesson's own HTML comes from the engine, already safe.

import type { Rendered } from "../generated/course/foldlab";
import { CREDITS, commonHead, escapeHtml, type Link, link } from "./frame";

export interface Navigation {
  /** Every lesson of the course, in order. */
  lessons: Link[];
  /** This lesson's place among them. */
  current: number;
}

export interface Page {
  rendered: Rendered;
  /** Saved answers are kept under it. */
  name: string;
  /** HTML for the styles and scripts. */
  head: string;
  logo?: string;
  /** HTML for the links to the site's other pages. */
  header?: string;
  /** The addresses of its own tables, by their names. */
  files?: Record<string, string>;
  navigation?: Navigation;
}

export function titleOf({ rendered, name }: Pick<Page, "rendered" | "name">): string {
  return rendered.title || name;
}

export function page(lesson: Page): string {
  const { description } = lesson.rendered;
  return `<!doctype html>
<html lang="en">
<head>
${commonHead(lesson.logo)}
<title>${escapeHtml(titleOf(lesson))} · foldlab</title>
${description && `<meta name="description" content="${escapeHtml(description)}">`}
${lesson.head}
</head>
<body>
${body(lesson)}
</body>
</html>
`;
}

export function body({ rendered, name, files = {}, header, navigation }: Omit<Page, "head">): string {
  const tables = Object.keys(files).length > 0 ? ` data-files="${escapeHtml(JSON.stringify(files))}"` : "";
  const title = rendered.html.includes("<h1") ? "" : `<h1>${escapeHtml(titleOf({ rendered, name }))}</h1>\n`;
  const isCourse = navigation && navigation.lessons.length > 1;
  return [
    header,
    `<main data-lesson="${escapeHtml(name)}"${tables}>`,
    isCourse && place(navigation),
    title + rendered.html,
    isCourse && onward(navigation),
    "</main>",
    CREDITS,
  ]
    .filter(Boolean)
    .join("\n");
}

function place({ lessons, current }: Navigation): string {
  return `<p class="place">Lesson ${current + 1} of ${lessons.length} · <a href="#course-contents">Contents</a></p>`;
}

function onward({ lessons, current }: Navigation): string {
  const turn = (lesson: Link | undefined, rel: string, word: string): string =>
    lesson
      ? `<a href="${escapeHtml(lesson.address)}" rel="${rel}"><small>${word}</small> ${escapeHtml(lesson.title)}</a>`
      : "";
  const items = lessons.map(
    (one, index) => `<li>${link(one, index === current ? ' aria-current="page"' : "")}</li>`,
  );
  return `<nav class="onward" aria-label="Lessons">
<div class="turns">${turn(lessons[current - 1], "prev", "Previous")}${turn(lessons[current + 1], "next", "Next")}</div>
<h2 id="course-contents">Contents</h2>
<ol>${items.join("")}</ol>
</nav>`;
}
