// What the student's page and the teacher's have in common.

import { type CSSResultGroup, html, type TemplateResult, unsafeCSS } from "lit";
import { copyText } from "../components/clipboard";
import { prose } from "../components/prose";
import { sharedStyles } from "../components/styles";
import { browserHost } from "../engine/browser-host";
import classroomStyles from "../styles/classroom.css?inline";
import fieldStyles from "../styles/fields.css?inline";

/** Far more than a quiz or a class's codes take, and little enough to read at once. */
const FILE_BYTES = 16 << 20;
export const QUIZ_FILES = ".md,.markdown,.txt";

export const styles: CSSResultGroup = [sharedStyles, [fieldStyles, classroomStyles].map(unsafeCSS)];

export function message(
  tone: "bad" | "caution" | "good" | "",
  text: string,
  action?: unknown,
): TemplateResult {
  return html`<div class="message ${tone}"><p>${prose(text)}</p>${action}</div>`;
}

/** In whatever encoding it was saved. A workbook gives all its sheets, one after another. */
export async function textOf(file: File): Promise<string> {
  if (file.size > FILE_BYTES)
    throw new Error(`${file.name} is over ${FILE_BYTES >> 20} MB, which is too large.`);
  const text = await (await browserHost.decoder()).toText(file, file.name);
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file.`);
  return text.replace(/\r\n?/g, "\n");
}

export function fileButton(
  label: unknown,
  accept: string,
  open: (file: File) => void,
  look = "",
): TemplateResult {
  const browse = (event: Event): void =>
    ((event.currentTarget as Element).nextElementSibling as HTMLElement).click();
  const picked = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.files?.[0]) open(input.files[0]);
    // Otherwise picking the same file again would be no change.
    input.value = "";
  };
  return html`<button class=${look} @click=${browse}>${label}</button>
    <input type="file" accept=${accept} hidden @change=${picked} />`;
}

/** Says what happened. Without a clipboard, `shown` is selected for the reader to copy. */
export async function copy(text: string, shown: Element | null): Promise<string> {
  if (await copyText(text)) return "Copied.";
  if (shown instanceof HTMLInputElement) shown.select();
  else if (shown) getSelection()?.selectAllChildren(shown);
  return "The browser blocked access to the clipboard. The text is selected for you to copy.";
}

/** A title as a file's name, without its suffix. */
export function fileStem(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "quiz"
  );
}

/** A quiz that the engine could read. */
export interface ReadableQuiz {
  title: string;
  text: string;
}
