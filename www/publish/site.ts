// Lessons as a static site: a page for each, beside the run-time and the files that they name.

import { withOffline } from "../offline/stamp";
import { header } from "./frame";
import { addOwnFiles, renderLessons, type SiteFiles } from "./lessons";
import { linked } from "./links";
import { page, titleOf } from "./page";
import { hasEveryBuild, RUNTIME_LIST, type RuntimeList } from "./runtime-list";
import type { LessonSource, Tools } from "./types";

export async function site(sources: LessonSource[], { course, runtime }: Tools): Promise<SiteFiles> {
  const read = async (path: string): Promise<[string, Uint8Array]> => [path, await runtime.read(path)];
  const files: SiteFiles = new Map(await Promise.all(runtime.paths.map(read)));
  const list: RuntimeList = JSON.parse(new TextDecoder().decode(files.get(RUNTIME_LIST)));
  const { script, styles, logo } = list;
  const head = [
    ...styles.map((style) => `<link rel="stylesheet" href="${style}">`),
    `<script type="module" src="${script}"></script>`,
  ].join("\n");

  const lessons = await renderLessons(sources, course, files);
  const links = lessons.map((lesson) => ({ title: titleOf(lesson), address: encodeURI(lesson.path) }));
  for (const [current, lesson] of lessons.entries()) {
    const html = page({
      rendered: { ...lesson.rendered, title: titleOf(lesson), html: linked(lesson.rendered.html, lessons) },
      name: lesson.slug,
      head,
      logo,
      header: header(logo, lesson.path, true),
      files: await addOwnFiles(lesson, files),
      navigation: { lessons: links, current },
    });
    files.set(lesson.path, new TextEncoder().encode(html));
  }
  // A service worker would keep serving a site that lacks a build, after the build has arrived.
  return hasEveryBuild(list) ? withOffline(files) : files;
}
