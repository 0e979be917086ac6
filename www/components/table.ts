// A table that scrolls within its own box, so that a wide one never widens the page.

import { html, type TemplateResult } from "lit";

/** A cell is text or a template; text is never read as markup. */
export function table(label: string, columns: unknown[], rows: unknown[][]): TemplateResult {
  return html`<div class="table" tabindex="0" role="group" aria-label=${label}>
    <table>
      <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;
}

/** A heading with a line of explanation under it. */
export function explained(name: string, explanation: string): TemplateResult {
  return html`${name} <small>${explanation}</small>`;
}
