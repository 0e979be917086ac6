// The engine's HTML, which is safe to insert, for a page that may not be the lesson's own.

import { unsafeHTML } from "lit/directives/unsafe-html.js";

export type Markup = (html: string) => unknown;

/** A quiz travels without its folder, so its images give way to their descriptions. A template fetches nothing. */
export function withoutImages(html: string): HTMLTemplateElement {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const image of template.content.querySelectorAll("img")) image.replaceWith(image.alt);
  return template;
}

export const travelled: Markup = (html) => unsafeHTML(withoutImages(html).innerHTML);
