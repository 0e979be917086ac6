// Any failure, in the one shape that the page knows how to show.

import { type Diagnostic, SettingsError } from "../engine";

export function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof SettingsError) return error.diagnostics;
  const message = error instanceof Error ? error.message : String(error);
  return [{ code: null, message, hint: null, span: null, fix: null, fixes: [] }];
}

/** The first thing that is wrong, and what to do about it. */
export function explain(error: unknown): string {
  const [first] = diagnosticsOf(error);
  return [first?.span && `Line ${first.span.line}:`, first?.message, first?.hint].filter(Boolean).join(" ");
}
