// Fetches <fold-share> when it is wanted, which keeps it out of the first download.

import { html, type TemplateResult } from "lit";
import type { Source } from "../state/draft";
import { Store } from "../state/store";

export class SharePanel extends Store<{ isOpen: boolean; hasFailed: boolean }> {
  constructor() {
    super({ isOpen: false, hasFailed: false });
  }

  readonly toggle = async (): Promise<void> => {
    this.update({ isOpen: !this.state.isOpen, hasFailed: false });
    try {
      const { FoldShare } = await import("./share");
      if (!customElements.get("fold-share")) customElements.define("fold-share", FoldShare);
    } catch {
      this.update({ hasFailed: true });
    }
  };

  view(source: Source): TemplateResult | null {
    if (!this.state.isOpen) return null;
    return this.state.hasFailed
      ? html`<p class="message bad" role="alert">Sharing could not be loaded. Check the connection, and reload.</p>`
      : html`<fold-share .source=${source}></fold-share>`;
  }
}
