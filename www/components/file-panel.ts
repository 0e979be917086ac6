// The reader's file: a place to drop it, a look at its columns, and the pickers that edit the settings.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { FileSummary, Picker } from "../engine";
import { count, plural, shorten } from "../plots/format";
import type { OwnFile } from "../state/own-file";
import type { Pickers, Reading } from "../state/pickers";
import { icons } from "./icons";
import { problem } from "./problems";
import { prose } from "./prose";
import { table } from "./table";

/** A wider file has only this many columns previewed, though any can be picked. */
const PREVIEWED_COLUMNS = 200;
const PREVIEWED_ROWS = 5;

export interface FileActions {
  browse(): void;
  /** Answers whether what was pasted replaces the open file. */
  settlePaste(isWanted: boolean): void;
  useFile(): void;
  forget(): void;
  /** Whether to ask for a file while there is none. */
  invites: boolean;
}

export function filePanel(own: OwnFile, pickers: Pickers, actions: FileActions): TemplateResult {
  const { file, isRestoring, opening, pasted, refusal } = own.state;
  const { missing } = own;
  const summary = pickers.isRead && pickers.state.reading?.summary;
  return html`
    ${file ? opened(file.name, own, pickers, actions) : actions.invites && !missing ? invitation(actions) : nothing}
    <div aria-live="polite">
      ${opening === null ? nothing : html`<p class="message">Reading ${opening}…</p>`}
      ${summary && opening === null ? html`<span class="unseen">Opened a table of ${size(summary)}.</span>` : nothing}
      ${missing && !isRestoring && opening === null ? absence(missing, file === null, actions) : nothing}
      ${pasted ? pasteQuestion(file?.name, actions) : nothing}
      ${refusal?.diagnostics.map((diagnostic) => problem(diagnostic, html`<b>${refusal.title}.</b>`))}
    </div>`;
}

function size({ rows, columns }: FileSummary): string {
  return `${plural(rows, "row")}, ${plural(columns.length, "column")}`;
}

function forgetButton({ forget }: FileActions): TemplateResult {
  return html`<button class="quiet" @click=${forget}>${icons.wrong} Forget this file</button>`;
}

function absence(name: string, canForget: boolean, actions: FileActions): TemplateResult {
  return html`<div class="message caution">
    <p>These settings were written for <b>${name}</b>, which is not open.</p>
    <button @click=${actions.browse}>Open it again</button>
    ${canForget ? forgetButton(actions) : nothing}
  </div>`;
}

function pasteQuestion(name: string | undefined, { settlePaste }: FileActions): TemplateResult {
  return html`<div class="message caution paste">
    <p>Open what you pasted as a table${name && html`, in place of <b>${name}</b>`}?</p>
    <button class="keep" @click=${() => settlePaste(false)}>${name ? "Keep my file" : "Cancel"}</button>
    <button @click=${() => settlePaste(true)}>Open what I pasted</button>
  </div>`;
}

function invitation({ browse }: FileActions): TemplateResult {
  return html`<div class="invitation">
    ${icons.table}
    <p class="title">Drop a table here, or paste its cells</p>
    <p class="aside">CSV, TSV or an Excel workbook. It never leaves this browser.</p>
    <button class="primary browse" @click=${browse}>${icons.open} Open a file</button>
  </div>`;
}

function opened(name: string, own: OwnFile, pickers: Pickers, actions: FileActions): TemplateResult {
  const { isRead, state } = pickers;
  const reading = state.reading?.file === own.state.file ? state.reading : null;
  const summary = reading?.summary;
  const kept = own.state.kept ? "Kept in this browser only." : "This browser will not keep it past a reload.";
  // A data line that is half typed reads no file. The table stays, or the editor would jump at each key.
  const isShown = reading && (isRead || (reading.picks.file === null && reading.isNamed));
  return html`<div class="file">
    <div class="heading">
      <p>
        <span class="title">${name}</span>
        <span class="aside">
          ${
            reading && !isRead
              ? html`The settings below do not read this file. <button class="link" @click=${actions.useFile}>Use it</button>`
              : `${summary ? `${size(summary)}. ` : ""}${kept}`
          }
        </span>
      </p>
      ${forgetButton(actions)}
    </div>
    ${isShown && summary ? html`<div class="head ${reading.isReadable ? "" : "outdated"}">${guard([summary], () => head(summary))}</div>` : nothing}
    ${isShown ? picks(reading, pickers) : nothing}
  </div>`;
}

function picks({ picks, sheets, summary }: Reading, pickers: Pickers): TemplateResult {
  const shown = { ...picks, sheet: picks.file?.sheet ?? sheets[0] ?? null, ...pickers.state.wanted };
  const columns = summary?.columns.map(({ name }) => name) ?? [];
  const column = (label: string, hint: string, key: Picker, none: string): TemplateResult =>
    picker(label, hint, columns, shown[key], none, (value) => pickers.pick(key, value));
  return html`<fieldset class="picks ${shown.target === null ? "needs-target" : ""}" ?disabled=${!pickers.isRead}>
    ${sheets.length > 1 ? picker("Sheet", "of the workbook", sheets, shown.sheet, null, (value) => pickers.pickSheet(value ?? "")) : nothing}
    ${column("Target", "what to predict", "target", "Choose a column")}
    ${column("Group", "optional: a patient, a site", "groups", "None")}
    ${column("Time", "optional: when it happened", "order_by", "None")}
  </fieldset>`;
}

function head({ columns, head: rows }: FileSummary): TemplateResult {
  const shown = columns.slice(0, PREVIEWED_COLUMNS);
  const headings = shown.map(
    ({ name, kind, missing }) =>
      html`${shorten(name, 40)} <small>${kind}</small> <small class=${missing > 0 ? "gaps" : ""}>${count(missing)} missing</small>`,
  );
  const cells = rows
    .slice(0, PREVIEWED_ROWS)
    .map((row) => row.slice(0, shown.length).map((cell) => shorten(cell, 24)));
  return html`${table("First rows", headings, cells)}
    ${shown.length < columns.length ? html`<p class="aside">The first ${shown.length} columns are shown.</p>` : nothing}
    ${shown.map(({ problem }) => (problem ? html`<p class="message caution"><span>${prose(problem)}</span></p>` : nothing))}`;
}

/** `none` names an option that stands for no pick. Options go by position, since a column can have any name. */
function picker(
  label: string,
  hint: string,
  known: string[],
  picked: string | null,
  none: string | null,
  onPick: (value: string | null) => void,
): TemplateResult {
  // The text may name what the file does not have.
  const options = picked === null || known.includes(picked) ? known : [...known, picked];
  const id = `pick-${label}`;
  const change = (event: Event): void =>
    onPick(options[(event.target as HTMLSelectElement).selectedIndex - (none === null ? 0 : 1)] ?? null);
  return html`<div class="pick">
    <label for=${id}>${label}</label> <span class="aside" id="${id}-hint">${hint}</span>
    <select id=${id} aria-describedby="${id}-hint" @change=${change}>
      ${none === null ? nothing : html`<option value="" .selected=${live(picked === null)}>${none}</option>`}
      ${options.map((option) => html`<option .selected=${live(option === picked)}>${option}</option>`)}
    </select>
  </div>`;
}
