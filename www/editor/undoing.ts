// Joins CodeMirror's undo to a history of drafts. CodeMirror has the keystrokes of the current step, and nothing
// older, so a text that the history has erased cannot come back from here.

import { history, historyKeymap, redo, undo } from "@codemirror/commands";
import { Annotation, Compartment, type Extension } from "@codemirror/state";
import { type Command, type EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { difference } from "../state/difference";
import type { DraftHistory } from "../state/history";

const keystrokes = new Compartment();
const fromOutside = Annotation.define<true>();

export function undoing(drafts: () => DraftHistory): Extension {
  const beyond = new Map<unknown, () => void>([
    [undo, () => drafts().undo()],
    [redo, () => drafts().redo()],
  ]);
  const keys = historyKeymap.map((binding) => {
    const run: Command = (view) => {
      if (!binding.run?.(view)) beyond.get(binding.run)?.();
      return true;
    };
    return { ...binding, run };
  });
  return [keystrokes.of(history()), keymap.of(keys)];
}

/** Puts in a text that was not typed. Only what differs is replaced, so the cursor and the scroll position survive. */
export function showText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  view.dispatch({ changes: difference(old, text), annotations: fromOutside.of(true) });
  // Taking the extension out empties it.
  for (const extension of [[], history()]) view.dispatch({ effects: keystrokes.reconfigure(extension) });
}

export function isTyped({ docChanged, transactions }: ViewUpdate): boolean {
  return docChanged && !transactions.some((transaction) => transaction.annotation(fromOutside));
}
