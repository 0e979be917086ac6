// Completion and hover help, both answered by the engine.

import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { html, render } from "lit";
import { complete, type Files, hover } from "../engine";

/** The lab says what is wrong with the engine, if anything. */
const noHelp = (): null => null;

async function completions(context: CompletionContext, files: Files): Promise<CompletionResult | null> {
  // Unasked, offer only while a word is unfinished: otherwise Enter at the end of a line would accept an option.
  if (!context.explicit && !context.matchBefore(/[A-Za-z_]\w*$|[A-Za-z]\.$|[=([,]\s*["']$/)) return null;
  const found = await complete(context.state.doc.toString(), context.pos, { files }).catch(noHelp);
  if (!found) return null;
  const typed = context.state.sliceDoc(found.from, context.pos);
  if (!context.explicit && found.options.some(({ apply }) => apply === typed)) return null;
  const options = found.options.map(({ label, apply, detail, info }) =>
    snippetCompletion(withField(apply), {
      label,
      info: info ? () => card(detail.startsWith("(") ? label + detail : detail, info) : undefined,
    }),
  );
  return { from: found.from, options };
}

/** A snippet without a field would leave the cursor in front of what it inserts. */
function withField(snippet: string): string {
  return snippet.includes("${") ? snippet : `${snippet}\${}`;
}

async function explanation(view: EditorView, offset: number): Promise<Tooltip | null> {
  const help = await hover(view.state.doc.toString(), offset).catch(noHelp);
  if (!help) return null;
  return { pos: help.from, end: help.to, create: () => ({ dom: card(help.signature, help.text) }) };
}

function card(signature: string, text: string): HTMLElement {
  const dom = document.createElement("div");
  dom.className = "hover-help";
  render(html`<code>${signature}</code><p>${text}</p>`, dom);
  return dom;
}

/** `files` gives the reader's files, whose columns are offered too. */
export function help(files: () => Files): Extension {
  return [
    autocompletion({ override: [(context) => completions(context, files())], icons: false }),
    hoverTooltip(explanation, { hideOnChange: true }),
  ];
}
