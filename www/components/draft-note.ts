// Below the editor: whose text it shows, if not the author's, and whether that text is safe.

import { html, nothing, type TemplateResult } from "lit";
import type { DraftHistory } from "../state/history";

export function draftNote(history: DraftHistory): TemplateResult {
  const { others, state, step } = history;
  const { isKept } = state;
  // With a file, the panel above says what was kept.
  const isRestored = state.isRestored && !step.file;
  const [other] = others;
  const note = html`<p class="aside draft-note">
    ${isRestored ? "These are your edits from before. Reset brings back the original." : nothing}
    ${isKept ? nothing : "This browser cannot keep your edits, so copy them before you leave."}
    ${
      other === undefined
        ? nothing
        : html`You have ${others.length === 1 ? "another draft" : `${others.length} other drafts`} of this box.
          <button class="link" @click=${() => history.switchTo(other.text, other.file)}>Switch draft</button>`
    }
  </p>`;
  return html`<div aria-live="polite">${isRestored || !isKept || other !== undefined ? note : nothing}</div>`;
}
