// The page around a lesson. The lesson's own HTML comes from the engine, already safe.

import type { Rendered } from "../generated/course/foldlab";

export interface Link {
  title: string;
  address: string;
}

export interface Navigation {
  /** Every lesson of the course, in order. */
  lessons: Link[];
  /** This lesson's place among them. */
  current: number;
  /** The site's other pages. */
  pages?: Link[];
  logo?: string;
}

export interface Page {
  rendered: Rendered;
  /** Saved answers are kept under it. */
  name: string;
  /** HTML for the styles and scripts. */
  head: string;
  /** The addresses of its own tables, by their names. */
  files?: Record<string, string>;
  navigation?: Navigation;
}

const FOOTER = `<footer>
<p>Everything here is computed in your browser, by Rust and Burn compiled to WebAssembly. The folds are the ones that scikit-learn cuts, and the scores are PyTorch’s, to rounding.</p>
<p>Example data: iris from Anderson and Fisher; diabetes from Efron, Hastie, Johnstone and Tibshirani; MNIST from LeCun, Cortes and Burges; Titanic from Kaggle, by way of the R package.</p>
</footer>`;

/** Safe both as text and within an attribute's double quotes. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

export function titleOf({ rendered, name }: Pick<Page, "rendered" | "name">): string {
  return rendered.title || name;
}

export function page(lesson: Page): string {
  const { description } = lesson.rendered;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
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

export function body({ rendered, name, files = {}, navigation }: Omit<Page, "head">): string {
  const tables = Object.keys(files).length > 0 ? ` data-files="${escapeHtml(JSON.stringify(files))}"` : "";
  const title = rendered.html.includes("<h1") ? "" : `<h1>${escapeHtml(titleOf({ rendered, name }))}</h1>\n`;
  const isCourse = navigation && navigation.lessons.length > 1;
  return [
    navigation?.pages && header(navigation),
    `<main data-lesson="${escapeHtml(name)}"${tables}>`,
    isCourse && place(navigation),
    title + rendered.html,
    isCourse && onward(navigation),
    "</main>",
    FOOTER,
  ]
    .filter(Boolean)
    .join("\n");
}

function link({ title, address }: Link, attributes = ""): string {
  return `<a href="${escapeHtml(address)}"${attributes}>${escapeHtml(title)}</a>`;
}

function header({ lessons, current, pages = [], logo }: Navigation): string {
  const image = logo ? `<img src="${escapeHtml(logo)}" alt="" width="20" height="20">` : "";
  const home = { title: "Lessons", address: lessons[0]?.address ?? "" };
  const links = [
    link(home, ` aria-current="${current === 0 ? "page" : "true"}"`),
    ...pages.map((one) => link(one)),
  ];
  return `<header><nav aria-label="Pages"><span class="name">${image}foldlab</span>${links.join("")}</nav></header>`;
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
