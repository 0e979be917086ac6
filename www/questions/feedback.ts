// What a question says under its answer.

import { html, nothing, type TemplateResult } from "lit";
import { prose } from "../components/prose";
import type { Attempt } from "./attempt";
import type { Markup } from "./markup";

function message(tone: string, lead: string, text: unknown, action: unknown = nothing): TemplateResult {
  return html`<div class="message ${tone}"><div><b>${lead}</b> ${text}</div>${action}</div>`;
}

/** A review also gives away a number's key, since there is no second try. */
export function feedback(attempt: Attempt, isReview: boolean, markup: Markup): unknown {
  const { verdict, trouble, isMarking, isKept, entry, asked } = attempt.state;
  if (trouble) {
    const again = html`<button @click=${() => attempt.ask({ withKey: isReview })}>Try again</button>`;
    return message("caution", "", prose(trouble), attempt.isReady ? nothing : again);
  }
  if (isMarking) return html`<p class="aside patient">Marking…</p>`;
  const key = isReview && asked?.key ? `The answer is ${Number(asked.key.value.toPrecision(6))}. ` : "";
  if (verdict?.correct) return message("good", "Correct.", markup(verdict.feedback.html));
  if (verdict) return message("bad", "Not quite.", [key, markup(verdict.feedback.html)]);
  if (isReview && entry === null)
    return message("", "Not answered.", [key, markup(asked?.explanation.html ?? "")]);
  if (isKept) return nothing;
  return html`<p class="aside">This browser cannot store your answer, so a reload would lose it.</p>`;
}
