// Above the editor: the ways to swap the whole text, and to take that back.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { examples } from "../examples";
import type { Draft } from "../state/draft";
import { historyButtons } from "./history-buttons";
import { icons } from "./icons";
import type { SharePanel } from "./share-panel";

export interface ToolbarActions {
  reset(): void;
  /** Absent where the lab already shows a place to drop a file. */
  browse?: () => void;
  /** Absent where there is no site for a link to open. */
  share?: SharePanel;
}

export function toolbar(draft: Draft, { reset, browse, share }: ToolbarActions): TemplateResult {
  const current = examples.find(({ settings }) => settings === draft.text);
  const pick = (event: Event): void => {
    const example = examples[(event.target as HTMLSelectElement).selectedIndex - 1];
    if (example) draft.load(example.settings);
  };
  return html`<div class="toolbar" data-panel="toolbar">
    <select data-panel="examples" aria-label="Example" @change=${pick}>
      <option disabled .selected=${live(!current)}>Examples</option>
      ${examples.map((example) => html`<option .selected=${live(example === current)}>${example.title}</option>`)}
    </select>
    ${browse ? html`<button class="quiet" data-panel="files" @click=${browse}>${icons.open} <span class="words">Open a file</span></button>` : nothing}
    <span class="end">
      ${historyButtons(draft.history)}
      <button class="quiet reset" @click=${reset}>Reset</button>
      ${share && html`<button class="quiet" data-panel="share" aria-expanded=${share.state.isOpen} @click=${share.toggle}>${icons.share} <span class="words">Share</span></button>`}
    </span>
  </div>`;
}
