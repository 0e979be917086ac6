// What a question says under its answer.

import { html, nothing, type TemplateResult } from "lit";
import { prose } from "../components/prose";
import { retryMessage } from "../components/retry";
import type { NumberKey } from "../generated/course/foldlab";
import type { Attempt } from "./attempt";
import type { Markup } from "./markup";

export const NOT_SAVED = html`<p class="aside unsaved">This browser cannot store your answer, so a reload would lose it.</p>`;

function message(tone: string, lead: string, text: unknown): TemplateResult {
  return html`<div class="message ${tone}"><div><b>${lead}</b> ${text}</div></div>`;
}

export function feedback(attempt: Attempt, isReview: boolean, markup: Markup): unknown {
  return [outcome(attempt, isReview, markup), attempt.state.isKept ? nothing : NOT_SAVED];
}

function spell({ value, unit }: NumberKey): string {
  const number = Number((unit === "share" ? 100 * value : value).toPrecision(6));
  return unit === "share" || unit === "per_cent" ? `${number}%` : String(number);
}

/** A review also shows a number's key, since there is no second try. */
function outcome(attempt: Attempt, isReview: boolean, markup: Markup): unknown {
  const { verdict, failure, isMarking, entry, asked } = attempt.state;
  if (failure)
    return failure.retry
      ? retryMessage(failure.text, failure.retry)
      : message("caution", "", prose(failure.text));
  if (isMarking) return html`<p class="aside delayed">Marking…</p>`;
  const key = isReview && asked?.key ? `The answer is ${spell(asked.key)}. ` : "";
  if (verdict?.correct) return message("good", "Correct.", markup(verdict.feedback.html));
  if (verdict) return message("bad", "Not quite.", [key, markup(verdict.feedback.html)]);
  if (isReview && entry === null)
    return message("", "Not answered.", [key, markup(asked?.explanation.html ?? "")]);
  return nothing;
}
