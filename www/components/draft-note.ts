// Below the editor: whose text it shows, if not the author's, and whether that text is safe.

import { html, nothing, type TemplateResult } from "lit";
import type { KeptDrafts } from "../state/box-drafts";

export function draftNote(drafts: KeptDrafts): TemplateResult {
  const { isRestored, isKept, others } = drafts.state;
  const [other] = others;
  const note = html`<p class="aside draft-note">
    ${isRestored ? "These are your edits from before. Reset brings back the original." : nothing}
    ${isKept ? nothing : "This browser cannot keep your edits, so copy them before you leave."}
    ${
      other === undefined
        ? nothing
        : html`You have ${others.length === 1 ? "another draft" : `${others.length} other drafts`} of this box.
          <button class="link" @click=${() => drafts.switchTo(other)}>Switch draft</button>`
    }
  </p>`;
  return html`<div aria-live="polite">${isRestored || !isKept || other !== undefined ? note : nothing}</div>`;
}
