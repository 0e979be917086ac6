// Small pictures beside words. They carry no meaning of their own, so readers of the screen skip them.

import { html, type TemplateResult } from "lit";

function icon(path: string, style: "line" | "solid" = "line"): TemplateResult {
  return html`<svg class="icon ${style}" viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>`;
}

export const icons = {
  play: icon("M4.5 2.8v10.4L13 8z", "solid"),
  stop: icon("M4 4h8v8H4z", "solid"),
  undo: icon("M5.5 3 2.5 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7"),
  redo: icon("m10.5 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9"),
  open: icon("M8 10.5v-8M5 5.3l3-3 3 3M2.5 10v3.5h11V10"),
  save: icon("M8 2.5v8M5 7.7l3 3 3-3M2.5 10.5v3h11v-3"),
  copy: icon("M5.5 5.5h8v8h-8zM3 10.5h-.5v-8h8V3"),
  share: icon(
    "M6.8 9.2a2.8 2.8 0 0 0 4 0l2.2-2.2a2.8 2.8 0 0 0-4-4l-.8.8M9.2 6.8a2.8 2.8 0 0 0-4 0L3 9a2.8 2.8 0 0 0 4 4l.8-.8",
  ),
  table: icon("M2 3h12v10H2zM2 6.5h12M6.5 3v10"),
  previous: icon("M10 3 5 8l5 5"),
  next: icon("M6 3l5 5-5 5"),
  right: icon("M3 8.5l3.5 3.5L13 4.5"),
  wrong: icon("M4 4l8 8M12 4l-8 8"),
};
