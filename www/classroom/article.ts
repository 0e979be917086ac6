// A quiz's HTML, made ready for a page that is not its own.

import "../questions/question";

/** `data` is handed to each question. A quiz travels without its folder, so its images give way to their descriptions. */
export function article(rendered: string, data: Record<string, string>): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = rendered;
  const { content } = template;
  for (const image of content.querySelectorAll("img")) image.replaceWith(image.alt);
  for (const question of content.querySelectorAll("fold-question")) Object.assign(question.dataset, data);
  return content;
}
