// Fetches <fold-share> when it is wanted, which keeps it out of the first download.

import shareScript from "lazy:./share";
import { html, type TemplateResult } from "lit";
import { lazy } from "../engine/lazy";
import type { RunInput } from "../state/draft";
import { explain } from "../state/errors";
import { Store } from "../state/store";
import { retryMessage } from "./retry";

const loadShare = lazy<typeof import("./share")>("the sharing panel", shareScript);

export class SharePanel extends Store<{ isOpen: boolean; failure: string | null }> {
  constructor() {
    super({ isOpen: false, failure: null });
  }

  readonly toggle = (): void => {
    this.update({ isOpen: !this.state.isOpen });
    void this.#load();
  };

  readonly #load = async (): Promise<void> => {
    this.update({ failure: null });
    try {
      const { FoldShare } = await loadShare();
      if (!customElements.get("fold-share")) customElements.define("fold-share", FoldShare);
    } catch (error) {
      // A script that this one imports may be the bad one, and only a reload asks for that again.
      this.update({ failure: `${explain(error)} If it still fails, reload the page.` });
    }
  };

  view(source: RunInput): TemplateResult | null {
    const { isOpen, failure } = this.state;
    if (!isOpen) return null;
    return failure
      ? html`<div class="problems" role="alert">${retryMessage(failure, this.#load)}</div>`
      : html`<fold-share .source=${source}></fold-share>`;
  }
}
