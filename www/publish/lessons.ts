// Gives each lesson its HTML, its page's name and its files, whatever it is then published as.

import type { Rendered } from "../generated/course/foldlab";
import { HOME } from "./frame";
import type { LessonSource, Tools } from "./types";

export type SiteFiles = Map<string, Uint8Array>;

export interface Lesson extends LessonSource {
  rendered: Rendered;
  /** Its name, made fit for an address, and unlike any other page's. */
  slug: string;
  path: string;
}

/** Gives each lesson a page that is none of the other `files`. */
export async function renderLessons(
  sources: LessonSource[],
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
export function unnumbered(name: string): string {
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

/** Adds a lesson's own images and tables to the site, and gives the tables' addresses. */
export async function addOwnFiles(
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
  for (const { name } of rendered.images.filter(isOwn))
    await add(name, name.replace(/(^|\/)(?:\.\/)+/g, "$1"));
  const addresses: [string, string][] = [];
  for (const [index, { name }] of rendered.tables.filter(isOwn).entries()) {
    const path = `tables/${slug}/${index + 1}-${name.replace(/^.*[/\\]/, "").replace(/[^\w.-]+/g, "-")}`;
    await add(name, path);
    addresses.push([name, encodeURI(path)]);
  }
  return Object.fromEntries(addresses);
}
