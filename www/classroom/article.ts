// A quiz's HTML, made ready for a page that is not its own.

import { confined } from "../questions/markup";
import "../questions/question";

/** `data` is handed to each question. */
export function article(rendered: string, data: Record<string, string>): DocumentFragment {
  const { content } = confined(rendered);
  for (const question of content.querySelectorAll("fold-question")) {
    Object.assign(question.dataset, data, { untrusted: "" });
  }
  return content;
}
