// The ways into a quiz: a link, a file, or the list of those begun on this device.

import { html, nothing, type TemplateResult } from "lit";
import { icons } from "../components/icons";
import { SettingsError } from "../engine";
import { engine, type Outline } from "../questions/engine";
import { readLink } from "../share/link";
import { explain } from "../state/errors";
import { BUNDLED } from "./bundled";
import { fileButton, QUIZ_FILES } from "./parts";
import { allSessions } from "./session";

export async function outline(text: string): Promise<Outline> {
  try {
    return await engine().ask("outline", text);
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    throw new Error(`This quiz has a mistake that its author must correct. ${explain(error)}`);
  }
}

/** Null for an address that carries no quiz. */
export async function quizIn(fragment: string): Promise<string | null> {
  const shared = await readLink(fragment);
  if (shared?.kind === "settings") location.replace(`lab.html${fragment}`);
  if (shared?.kind !== "bundled") return shared?.kind === "quiz" ? shared.text : null;
  const text = BUNDLED.get(shared.name);
  if (text === undefined)
    throw new Error(`This site has no quiz named “${shared.name}”. Ask for the link again.`);
  return text;
}

/** The page without a quiz. */
export function startPage(openFile: (file: File) => void): TemplateResult {
  const earlier = allSessions().map(
    ({ link, title, name, code }) =>
      html`<li><a href=${link}>${title}</a> <span class="aside">${name}${code ? ", handed in" : ""}</span></li>`,
  );
  return html`<h1>Take a quiz</h1>
    <p class="subtitle">Scan your teacher’s QR code or follow their link. If they sent a file, open it here.</p>
    <div class="buttons large">${fileButton(html`${icons.open} Open a quiz file`, QUIZ_FILES, openFile, "primary")}</div>
    ${earlier.length > 0 ? html`<h2>Begun on this device</h2><ul class="earlier">${earlier}</ul>` : nothing}`;
}
