// The engine's HTML, which runs no script, for a page that is not the lesson's own. Its author is a stranger there.

import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { LOOKS } from "../share/snippets";

export type Markup = (html: string) => unknown;

/** Leaves nothing that would fetch a file or reach beyond its own box. A template fetches nothing meanwhile. */
export function confined(html: string): HTMLTemplateElement {
  const template = document.createElement("template");
  template.innerHTML = html;
  const { content } = template;
  // A quiz is shared without its folder.
  for (const image of content.querySelectorAll("img")) image.replaceWith(image.alt);
  // A fence's language can hold a tab, and so name any of the page's classes.
  for (const code of content.querySelectorAll("code")) code.removeAttribute("class");
  // With `popover`, say, a playground would cover the page.
  for (const lab of content.querySelectorAll("fold-lab")) {
    for (const name of lab.getAttributeNames())
      if (!LOOKS.some((look) => look === name)) lab.removeAttribute(name);
  }
  return template;
}

export const untrustedHtml: Markup = (html) => unsafeHTML(confined(html).innerHTML);
