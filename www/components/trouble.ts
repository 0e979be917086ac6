// A fault that is not the reader's, and a way past it.

import { html, type TemplateResult } from "lit";
import { prose } from "./prose";

export function trouble(text: string, retry: () => unknown): TemplateResult {
  return html`<div class="message bad trouble">
    <p>${prose(text)}</p>
    <button type="button" @click=${() => retry()}>Try again</button>
  </div>`;
}
