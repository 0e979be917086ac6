// Lessons as a static site: a page for each, beside the run-time and the files that they name.

import { withOffline } from "../offline/stamp";
import { header } from "./frame";
import { carry, renderLessons, type SiteFiles } from "./lessons";
import { linked } from "./links";
import { page, titleOf } from "./page";
import type { RuntimeList, Source, Tools } from "./types";

export const RUNTIME_LIST = "runtime.json";

export async function site(sources: Source[], { course, runtime }: Tools): Promise<SiteFiles> {
  const read = async (path: string): Promise<[string, Uint8Array]> => [path, await runtime.read(path)];
  const files: SiteFiles = new Map(await Promise.all(runtime.paths.map(read)));
  const { script, styles, logo }: RuntimeList = JSON.parse(new TextDecoder().decode(files.get(RUNTIME_LIST)));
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
      files: await carry(lesson, files),
      navigation: { lessons: links, current },
    });
    files.set(lesson.path, new TextEncoder().encode(html));
  }
  return withOffline(files);
}
