// The ways to answer: options, a number and settings. They draw what they are given, and report what is entered.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { icons } from "../components/icons";
import type { FoldLab } from "../components/lab";
import type { Markup } from "./markup";

/** Options up to this many characters long share a row. */
const SHORT_OPTION = 32;

export interface Control {
  entry: number | string | null;
  isLocked: boolean;
  /** Of the entry, once it is shown. */
  isRight: boolean | undefined;
  markup: Markup;
  enter(entry: number | string | null): void;
}

/** `labels` are HTML from the engine. `keys` tells the right ones, once the student may know. */
export function options(labels: string[], keys: boolean[], control: Control): TemplateResult {
  const option = (label: string, index: number): TemplateResult => {
    const isChosen = index === control.entry;
    const isRight = isChosen ? control.isRight : keys[index] || undefined;
    const tone = isRight === undefined ? "" : isRight ? "right" : "wrong";
    return html`<label class="option ${tone}">
      <input type="radio" name="answer" .checked=${live(isChosen)} ?disabled=${control.isLocked}
        @change=${() => control.enter(index)} />
      <span>${control.markup(label)}${isRight && !isChosen ? html`<span class="unseen"> (a right answer)</span>` : nothing}</span>
      ${tone ? icons[tone] : nothing}
    </label>`;
  };
  const isShort = labels.every((label) => label.length <= SHORT_OPTION);
  return html`<div class="options ${isShort ? "" : "long"}">${labels.map(option)}</div>`;
}

export function numberField(control: Control, action: unknown): TemplateResult {
  const { entry, isLocked, isRight } = control;
  const type = (event: Event): void => {
    const { value } = event.target as HTMLInputElement;
    control.enter(value.trim() ? value : null);
  };
  // A phone's number pad has no minus sign, so this asks for the whole keyboard.
  return html`<div class="number">
    <label for="number">Your answer</label>
    <input id="number" class="field ${isRight === undefined ? "" : isRight ? "right" : "wrong"}" type="text"
      placeholder="a number" autocomplete="off" spellcheck="false" maxlength="40" enterkeyhint="done"
      .value=${live(String(entry ?? ""))} ?readonly=${isLocked} @input=${type} />
    ${action}
  </div>`;
}

export function listing(settings: string): TemplateResult {
  const lines = settings.trimEnd().split("\n");
  return html`<pre class="settings">${lines.map((line) => html`<span>${line}\n</span>`)}</pre>`;
}

/** It keeps its edits in the browser under `id`, if it has one. */
export function playground(settings: string, id: string | null): FoldLab {
  const lab = document.createElement("fold-lab");
  lab.setAttribute("hide", "examples files share export device");
  lab.setAttribute(id ? "id" : "no-draft", id ?? "");
  lab.textContent = settings;
  return lab;
}
