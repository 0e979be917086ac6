// Numbers that hang on their own lines. CodeMirror's gutter is placed by measuring, which it skips while the
// editor is off the screen, so a printed page or a full-page picture would show that gutter out of step.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

export const lineNumbers: Extension = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, index) => {
      const { number, from } = doc.line(index + 1);
      return Decoration.line({ attributes: { "data-line": String(number) } }).range(from);
    }),
  ),
);
