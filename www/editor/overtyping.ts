// Typing over a selection. Left to itself, Chromium copies the selection's look into a style attribute, which a
// content policy may forbid.

import type { Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

export const overtyping: Extension = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    const { state } = view;
    const { from, to } = state.selection.main;
    if (inputType !== "insertText" || !data || !cancelable || from === to) return false;
    const insert = (): Transaction =>
      state.update(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    // A bracket, say, goes around the selection.
    const isHandled = state
      .facet(EditorView.inputHandler)
      .some((handle) => handle(view, from, to, data, insert));
    if (!isHandled) view.dispatch(insert());
    return true;
  },
});
