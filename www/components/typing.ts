// A host page cannot see into a shadow root, so it takes typing there for its own one-key shortcuts: MkDocs turns
// the page at "n", and slide decks at an arrow.

const FIELDS = "input, select, textarea, [contenteditable]";

/** Keys that a field inside `root` uses go no further. Tab, Escape and Ctrl or ⌘ chords remain the page's too. */
export function keepTypingWithin(root: EventTarget): void {
  const keep = (event: Event): void => {
    const { key, ctrlKey, metaKey } = event as KeyboardEvent;
    if (ctrlKey || metaKey || key === "Tab" || key === "Escape") return;
    if ((event.composedPath()[0] as Element).matches(FIELDS)) event.stopPropagation();
  };
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, keep);
}
