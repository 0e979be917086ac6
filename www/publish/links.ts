// A lesson's links, once it is known which pages are published with it.

import { escapeHtml } from "./frame";
import { type Lesson, unnumbered } from "./lessons";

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

/** Leaves only the words of a link to a page that is not in the export. */
export function withoutDeadLinks(html: string, lessons: Lesson[] = []): string {
  const pages = lessons.map(({ path }) => escapeHtml(encodeURI(path)));
  const inFeedback = /\[([^[\]]*)\]\([^\n:#()]*\.md(?:#[^\n()]*|&gt;)?\)/g;
  const rest = inQuestions(html, (markdown) => markdown.replace(inFeedback, "$1"));
  return rest.replace(/<a href="([^"]*)"[^>]*>(.*?)<\/a>/gs, (link, address: string, words: string) =>
    /^(#|https?:|mailto:)/i.test(address) || pages.includes(address.replace(/#.*/, "")) ? link : words,
  );
}

/** Rewrites the Markdown that each question carries, from which the page makes its feedback and its variants. */
function inQuestions(html: string, rewrite: (escaped: string) => string): string {
  return html.replace(
    /( data-source=")([^"]*)/g,
    (_, opening: string, source: string) => opening + rewrite(source),
  );
}
