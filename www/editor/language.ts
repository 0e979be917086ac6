// Colours the settings. Only looks: what the text means is the engine's business.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** Python's tokens, with calls and the names being set picked out, since settings consist of little else. */
const settings = StreamLanguage.define({
  ...python,
  token(stream, state) {
    const startsLine = stream.sol();
    const token = python.token(stream, state);
    if (token !== "variable" && token !== "property" && token !== "builtin") return token;
    if (stream.match(/^\s*\(/, false)) return "variableName.function";
    return startsLine && stream.match(/^\s*=/, false) ? "variableName.definition" : "variableName";
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.keyword], class: "code-value" },
  { tag: tags.function(tags.variableName), class: "code-call" },
  { tag: tags.definition(tags.variableName), class: "code-setting" },
]);

export const highlighting: Extension = syntaxHighlighting(colours);
export const language: Extension = [settings, highlighting];
