// A failure that the reader did not cause, and a button to try again.

import { html, type TemplateResult } from "lit";
import { prose } from "./prose";

export function retryMessage(text: string, retry: () => unknown): TemplateResult {
  const again = async ({ currentTarget }: Event): Promise<void> => {
    const button = currentTarget as HTMLButtonElement;
    if (button.ariaDisabled) return;
    // A slow connection can take half a minute to fail again. `disabled` would drop the focus.
    const show = (isTrying: boolean): void => {
      button.ariaDisabled = isTrying ? "true" : null;
      const [failure, trying] = button.parentElement?.children ?? [];
      failure?.toggleAttribute("hidden", isTrying);
      trying?.toggleAttribute("hidden", !isTrying);
    };
    show(true);
    try {
      await retry();
    } finally {
      show(false);
    }
  };
  return html`<div class="message bad retry">
    <p>${prose(text)}</p>
    <p hidden>Trying again…</p>
    <button type="button" @click=${again}>Try again</button>
  </div>`;
}
