// Undo and Redo, for any editor that has a history of drafts.

import { html, nothing, type TemplateResult } from "lit";
import type { DraftHistory } from "../state/history";
import { icons } from "./icons";

/** At either end a button stays, so that a second click does not land on its neighbour. */
export function historyButtons(history: DraftHistory): TemplateResult | typeof nothing {
  const { canUndo, canRedo } = history;
  if (!canUndo && !canRedo) return nothing;
  // `disabled` would drop the keyboard's place in the page.
  return html`<button class="quiet undo" aria-disabled=${canUndo ? nothing : "true"} @click=${() => history.undo()}>
      ${icons.undo} <span class="words">Undo</span>
    </button>
    <button class="quiet" aria-label="Redo" title="Redo" aria-disabled=${canRedo ? nothing : "true"} @click=${() => history.redo()}>
      ${icons.redo}
    </button>`;
}
