// The engine's messages mark code with backticks.

import { html } from "lit";

/** Sets that code in its own face. The backticks stay, unseen, so that a copied message is the whole message. */
export function prose(text: string): unknown[] {
  const tick = html`<span class="tick" aria-hidden="true">\`</span>`;
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 0 ? part : html`${tick}<code>${part}</code>${tick}`));
}
