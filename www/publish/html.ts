// Lessons as one HTML file, which asks nothing of any server or disk.

import { toBase64 } from "../share/base64";
import logo from "../styles/logo.svg?raw";
import { escapeHtml } from "./frame";
import { type Lesson, renderLessons } from "./lessons";
import { linked, withoutDeadLinks } from "./links";
import { contentsTag, pack } from "./pack";
import { body, type Page, page, titleOf } from "./page";
import type { ExportTools, Target } from "./types";

/** The browser then holds the file to its promise. */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src 'unsafe-inline'",
  "worker-src blob:",
  "connect-src data: blob:",
  "img-src data: blob:",
  "font-src data:",
].join("; ");

export const html: Target = async (sources, tools) => {
  const rendered = await renderLessons(sources, tools.course);
  const lessons = rendered.map((lesson) => ({ ...lesson, path: `?lesson=${lesson.slug}` }));
  const { script, styles, files } = await pack(lessons, tools);
  const addresses = Object.fromEntries([...files].map(([path, bytes]) => [path, dataUrl(bytes)]));
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    `<style>${styles}</style>`,
    contentsTag({ files: addresses }),
    // Either would keep the browser from finding the script's end. In code they stand only in strings and patterns.
    `<script type="module">${script.replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>`,
  ].join("\n");

  const [first, ...later] = await Promise.all(lessons.map((lesson) => pageOf(lesson, lessons, tools)));
  if (!first) throw new TypeError("There is no lesson to publish.");
  const templates = later.map(
    (one) =>
      `<template data-name="${escapeHtml(one.name)}" title="${escapeHtml(titleOf(one))} · foldlab">${body(one)}</template>\n`,
  );
  const icon = `data:image/svg+xml,${encodeURIComponent(logo)}`;
  return page({ ...first, head, logo: icon }).replace(
    /<\/body>\s*<\/html>\s*$/,
    (end) => templates.join("") + end,
  );
};

async function pageOf(lesson: Lesson, lessons: Lesson[], { note }: ExportTools): Promise<Omit<Page, "head">> {
  const [{ rendered, files }, current] = [lesson, lessons.indexOf(lesson)];
  const own = async (names: { name: string }[]): Promise<Map<string, string>> => {
    const found = Object.entries(files).filter(([name]) => names.some((one) => one.name === name));
    const read = found.map(async ([name, file]) => {
      // A browser tells the other kinds of image by their bytes.
      const type = /\.svg$/i.test(name) ? "image/svg+xml" : undefined;
      return [name, dataUrl(new Uint8Array(await file.arrayBuffer()), type)] as const;
    });
    return new Map(await Promise.all(read));
  };
  const images = await own(rendered.images);
  const html = withoutDeadLinks(linked(rendered.html, lessons), lessons).replace(
    /<img src="([^"]*)"/g,
    (_, address: string) => `<img src="${[...images].find(([name]) => isAt(name, address))?.[1] ?? ""}"`,
  );
  for (const { line } of rendered.questions.filter(({ source }) => source.includes("!["))) {
    const message = "In a single file, a question's images show neither in its feedback nor if it varies.";
    note({ lesson: current, line, message });
  }
  const links = lessons.map((one) => ({ title: titleOf(one), address: encodeURI(one.path) }));
  return {
    rendered: { ...rendered, title: titleOf(lesson), html },
    name: lesson.slug,
    files: Object.fromEntries(await own(rendered.tables)),
    navigation: { lessons: links, current },
  };
}

/** Whether the HTML spells an image's name as this address. An escape that the author wrote stays as it is. */
function isAt(name: string, address: string): boolean {
  const spelt = encodeURI(name).replaceAll("%25", "%").replaceAll("&", "&amp;").replaceAll("'", "&#x27;");
  return spelt === address;
}

function dataUrl(bytes: Uint8Array, type = "application/octet-stream"): string {
  return `data:${type};base64,${toBase64(bytes)}`;
}
