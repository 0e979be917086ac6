// The reader's file: a place to drop it, a look at its columns, and the picks that write the settings.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { FileSummary } from "../engine";
import type { Picks } from "../files/keep";
import { count, plural, shorten } from "../plots/format";
import type { OpenFile, OwnFile } from "../state/own-file";
import { icons } from "./icons";
import { problem } from "./problems";
import { prose } from "./prose";
import { table } from "./table";

/** A wider file has only this many columns previewed, though any can be picked. */
const PREVIEWED_COLUMNS = 200;
const PREVIEWED_ROWS = 5;

export interface FileActions {
  browse(): void;
  forget(): void;
  /** Whether to ask for a file while there is none. */
  invites: boolean;
}

export function filePanel(own: OwnFile, actions: FileActions): TemplateResult {
  const { file, opening, refusal } = own.state;
  const size =
    file && `${plural(file.summary.rows, "row")}, ${plural(file.summary.columns.length, "column")}`;
  return html`
    ${file ? opened(own, file, `${size}`, actions) : actions.invites ? invitation(actions) : nothing}
    <div aria-live="polite">
      ${opening === null ? nothing : html`<p class="message">Reading ${opening}…</p>`}
      ${file && opening === null ? html`<span class="unseen">Opened a table of ${size}.</span>` : nothing}
      ${refusal?.diagnostics.map((diagnostic) => problem(diagnostic, html`<b>${refusal.title}.</b>`))}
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

function opened(
  own: OwnFile,
  { name, summary }: OpenFile,
  size: string,
  actions: FileActions,
): TemplateResult {
  const { picks, kept } = own.state;
  const columns = summary.columns.map((column) => column.name);
  const column = (label: string, hint: string, key: keyof Picks, none: string): TemplateResult =>
    picker(label, hint, columns, picks[key], none, (value) => own.pick({ [key]: value }));
  const sheet = summary.sheet ?? undefined;
  return html`<div class="file">
    <div class="heading">
      <p>
        <span class="title">${name}</span>
        <span class="aside">${size}. ${kept ? "Kept in this browser only." : "This browser will not keep it past a reload."}</span>
      </p>
      <button class="quiet" @click=${actions.forget}>${icons.wrong} Forget this file</button>
    </div>
    ${guard([summary], () => head(summary))}
    <div class="picks ${picks.target === undefined ? "wanting" : ""}">
      ${summary.sheets.length > 1 ? picker("Sheet", "of the workbook", summary.sheets, sheet, null, (value) => own.pickSheet(value ?? "")) : nothing}
      ${column("Target", "what to predict", "target", "Choose a column")}
      ${column("Group", "optional: a patient, a site", "groups", "None")}
      ${column("Time", "optional: when it happened", "order_by", "None")}
    </div>
  </div>`;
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
  options: string[],
  picked: string | undefined,
  none: string | null,
  onPick: (value: string | undefined) => void,
): TemplateResult {
  const id = `pick-${label}`;
  const change = (event: Event): void =>
    onPick(options[(event.target as HTMLSelectElement).selectedIndex - (none === null ? 0 : 1)]);
  return html`<div class="pick">
    <label for=${id}>${label}</label> <span class="aside" id="${id}-hint">${hint}</span>
    <select id=${id} aria-describedby="${id}-hint" @change=${change}>
      ${none === null ? nothing : html`<option value="" .selected=${live(picked === undefined)}>${none}</option>`}
      ${options.map((option) => html`<option .selected=${live(option === picked)}>${option}</option>`)}
    </select>
  </div>`;
}
