// The settings editor. It shows a text and reports edits; it keeps no state that anyone else reads.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { history, historyKeymap, isolateHistory, standardKeymap, toggleComment } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { Annotation, type ChangeSpec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Diagnostic, Files, Place } from "../engine";
import { help } from "./help";
import { language } from "./language";
import { lineNumbers } from "./line-numbers";
import { overtyping } from "./overtyping";
import { theme } from "./theme";

export interface EditorOwner {
  files(): Files;
  onEdit(text: string): void;
  onRun(): void;
}

const fromOutside = Annotation.define<true>();

export class Editor {
  readonly #view: EditorView;
  #underlined: Diagnostic[] | null = null;

  constructor(root: ShadowRoot, text: string, { files, onEdit, onRun }: EditorOwner) {
    const run = (): boolean => {
      onRun();
      return true;
    };
    const extensions = [
      // Tab is left unbound, so that it moves on to the next control.
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Ctrl-Enter", run },
        { key: "Mod-/", run: toggleComment },
        ...closeBracketsKeymap,
        ...standardKeymap,
        ...historyKeymap,
      ]),
      history(),
      lineNumbers,
      bracketMatching(),
      closeBrackets(),
      language,
      help(files),
      overtyping,
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Settings", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((t) => t.annotation(fromOutside))) onEdit(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ root, doc: text, extensions });
  }

  get dom(): HTMLElement {
    return this.#view.dom;
  }

  /** CodeMirror listens to the window, which would keep a removed lab alive. */
  destroy(): void {
    this.#view.destroy();
  }

  show(text: string): void {
    const old = this.#view.state.doc.toString();
    if (old === text) return;
    const annotations = [fromOutside.of(true), isolateHistory.of("full")];
    this.#view.dispatch({ changes: difference(old, text), annotations });
  }

  underline(diagnostics: Diagnostic[] | null): void {
    if (diagnostics === this.#underlined) return;
    this.#underlined = diagnostics;
    const underlines = (diagnostics ?? []).flatMap(({ span, message }): Underline[] =>
      span ? [{ ...this.#within(span), severity: "error", message }] : [],
    );
    this.#view.dispatch(setDiagnostics(this.#view.state, underlines));
  }

  select(span: Place): void {
    const { from, to } = this.#within(span);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  #within({ start, end }: Place): { from: number; to: number } {
    const { length } = this.#view.state.doc;
    return { from: Math.min(start, length), to: Math.min(end, length) };
  }
}

/** The one stretch that differs, so that the cursor and the scroll position survive a rewrite. */
function difference(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  while (head < shorter && old[head] === text[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}
