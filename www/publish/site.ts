// Lessons as a static site: a page for each, beside the run-time and the files that they name.

import type { Rendered } from "../generated/course/foldlab";
import { withOffline } from "../offline/stamp";
import { escapeHtml, HOME, header } from "./frame";
import { page, titleOf } from "./page";
import type { RuntimeList, Source, Tools } from "./types";

export type SiteFiles = Map<string, Uint8Array>;

export const RUNTIME_LIST = "runtime.json";

export interface Lesson extends Source {
  rendered: Rendered;
  /** Its name, made fit for an address, and unlike any other page's. */
  slug: string;
  path: string;
}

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

/** Gives each lesson a page that is none of the other `files`. */
export async function renderLessons(
  sources: Source[],
  course: Tools["course"],
  files: SiteFiles = new Map(),
): Promise<Lesson[]> {
  const lessons: Lesson[] = [];
  for (const source of sources) {
    const rendered = await (await course(source.files)).ask("renderLesson", source.markdown, 0);
    const isTaken = (slug: string): boolean =>
      files.has(`${slug}.html`) ||
      lessons.some((other) => other.slug === slug || other.path === `${slug}.html`);
    const slug = slugOf(source.name, isTaken);
    lessons.push({ ...source, rendered, slug, path: lessons.length === 0 ? HOME : `${slug}.html` });
  }
  return lessons;
}

/** A leading number only orders the files, so that renumbering them breaks no link. */
function unnumbered(name: string): string {
  return name.replace(/^\d+[-_. ]+(?=.)/, "");
}

function slugOf(name: string, isTaken: (slug: string) => boolean): string {
  const words = unnumbered(name)
    .toLowerCase()
    .match(/[\p{L}\p{N}_]+/gu) ?? ["lesson"];
  const slug = words.join("-");
  for (let count = 1; ; count++) {
    const numbered = count === 1 ? slug : `${slug}-${count}`;
    if (!isTaken(numbered)) return numbered;
  }
}

/** Points each link to a lesson's Markdown at its page. */
export function linked(html: string, lessons: Lesson[]): string {
  const toPage = (link: string, opening: string, name: string): string => {
    const named = (spell: (name: string) => string): Lesson | undefined =>
      lessons.find((lesson) => [spell(lesson.name), encodeURI(spell(lesson.name))].includes(spell(name)));
    const lesson = named(String) ?? named(unnumbered);
    return lesson ? opening + escapeHtml(encodeURI(lesson.path)) : link;
  };
  return inQuestions(html.replace(/(<a href=")(?:[^":#]*\/)?([^"/:#]+)\.md(?=[#"])/g, toPage), (markdown) =>
    markdown.replace(
      /(\](?:\(|: +)(?:&lt;)?)(?:[^\n:#()[\]]*\/)?([^\n/:#()[\]]+)\.md(?=[#)\s]|&gt;)/g,
      toPage,
    ),
  );
}

/** Rewrites the Markdown that each question carries, from which the page makes its feedback and its variants. */
export function inQuestions(html: string, rewrite: (escaped: string) => string): string {
  return html.replace(/(?<= data-source=")[^"]*/g, rewrite);
}

/** Adds a lesson's own images and tables to the site, and gives the tables' addresses. */
export async function carry(
  { rendered, files, slug, name: lesson }: Lesson,
  site: SiteFiles,
): Promise<Record<string, string>> {
  const add = async (name: string, path: string): Promise<void> => {
    const bytes = new Uint8Array(await (files[name] as Blob).arrayBuffer());
    const earlier = site.get(path);
    if (earlier && !(earlier.length === bytes.length && earlier.every((byte, at) => byte === bytes[at])))
      throw new Error(
        `The site already has a different ${path} from the one in ${lesson}. Rename one of them.`,
      );
    site.set(path, bytes);
  };
  const isOwn = ({ name }: { name: string }): boolean => Object.hasOwn(files, name);
  for (const { name } of rendered.images.filter(isOwn)) await add(name, name.replace(/(?<=^|\/)\.\//g, ""));
  const addresses: [string, string][] = [];
  for (const [index, { name }] of rendered.tables.filter(isOwn).entries()) {
    const path = `tables/${slug}/${index + 1}-${name.replace(/^.*[/\\]/, "").replace(/[^\w.-]+/g, "-")}`;
    await add(name, path);
    addresses.push([name, encodeURI(path)]);
  }
  return Object.fromEntries(addresses);
}
