// Where the models went wrong, judged only on rows that they had not trained on.

import { html, nothing, type TemplateResult } from "lit";
import type { Pictures } from "../../engine";
import { shorten } from "../../plots/format";
import { table } from "../table";
import { resultChart } from "./charts";

export function errors(
  { confusion, roc, scatter, worst }: Pictures,
  classes: string[],
): TemplateResult | null {
  const charts = [
    confusion &&
      resultChart({ heading: "Confusion matrix", data: [confusion] }, (plots, width) =>
        plots.confusionMatrix(confusion, classes, width),
      ),
    roc.length > 0 &&
      resultChart({ heading: "ROC curves", data: [roc] }, (plots, width) => plots.rocCurves(roc, width)),
    scatter.length > 0 &&
      resultChart({ heading: "Predicted against actual", data: [scatter] }, (plots, width) =>
        plots.predictedAgainstActual(scatter, width),
      ),
  ];
  const rows = worst.rows.map((row) => row.map((cell) => shorten(cell, 40)));
  if (rows.length === 0 && !charts.some(Boolean)) return null;
  return html`<p class="aside">Every prediction here was made by a model that did not train on that row.</p>
    <div class="pair">${charts.filter(Boolean)}</div>
    ${rows.length > 0 ? html`<p class="title">The worst rows</p>${table("The worst rows", worst.columns, rows)}` : nothing}`;
}
