// Dresses CodeMirror in the page's colours. They are variables, so one theme serves light and dark.

import { EditorView } from "@codemirror/view";

export const theme = EditorView.theme({
  "&": { maxHeight: "32em", background: "var(--sunken)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "2px solid var(--faint)", outlineOffset: "-1px", borderRadius: "2px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65", fontVariantLigatures: "none" },
  ".cm-content": { padding: "14px 0", caretColor: "var(--ink)" },
  // A wrapped line hangs, so that it does not look like a new setting.
  ".cm-line": {
    position: "relative",
    padding: "0 12px 0 calc(var(--gutter) + 6px + 2ch)",
    textIndent: "-2ch",
    // Chromium copies the look of a replaced selection onto its line.
    fontWeight: "400 !important",
    color: "inherit !important",
  },
  ".cm-line::before": {
    content: "attr(data-line) / ''",
    position: "absolute",
    left: "0",
    width: "calc(var(--gutter) - 8px)",
    textAlign: "right",
    textIndent: "0",
    whiteSpace: "nowrap",
    color: "var(--faint)",
  },
  "&.cm-focused .cm-matchingBracket": { background: "var(--rule)", borderRadius: "2px" },
  "&.cm-focused .cm-nonmatchingBracket": { background: "var(--bad-wash)" },
  ".cm-snippetField": { background: "var(--rule)" },
  ".cm-lintRange-error": {
    background: "var(--bad-wash)",
    padding: "0",
    textDecoration: "underline wavy var(--bad) 1px",
    textDecorationSkipInk: "none",
    textUnderlineOffset: "3px",
  },
  ".cm-tooltip": {
    background: "var(--card)",
    color: "var(--ink)",
    border: "1px solid var(--rule)",
    borderRadius: "8px",
    boxShadow: "var(--lifted)",
    font: "14px/1.4 var(--sans)",
  },
  ".cm-tooltip-hover": { maxWidth: "min(30em, 80vw)" },
  ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--rule)" },
  ".cm-diagnostic-error": { border: "none", color: "var(--bad)", padding: "8px 12px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "13px var(--mono)", padding: "4px", maxHeight: "16em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "5px 8px", borderRadius: "5px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--ink)", color: "var(--card)" },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "700" },
  ".cm-tooltip.cm-completionInfo": { padding: "0", margin: "0 4px" },
  ".hover-help": { padding: "10px 12px", overflowWrap: "anywhere" },
  ".hover-help p": { margin: "4px 0 0", color: "var(--soft)" },
  ".code-comment": { color: "var(--soft)" },
  ".code-string": { color: "var(--code-string)" },
  ".code-value": { color: "var(--code-value)" },
  ".code-call": { color: "var(--code-call)" },
  ".code-setting": { fontWeight: "700" },
});
