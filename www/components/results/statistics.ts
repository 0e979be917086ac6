// How far the mean can be trusted, and what it has to beat.

import { html, nothing, type TemplateResult } from "lit";
import type { Report, Summary } from "../../engine";
import { range, score } from "../../plots/format";
import { explained, table } from "../table";

const METHODS: Record<string, string> = {
  corrected_t: "corrected t",
  wilson: "Wilson",
  bootstrap: "bootstrap",
};

const ROWS: [name: string, explanation: string, cell: (summary: Summary) => unknown][] = [
  ["Mean", "of the rounds' scores", ({ mean }) => html`<b>${score(mean)}</b>`],
  ["Standard deviation", "between rounds", ({ std }) => score(std)],
  [
    "95% interval",
    "approximate",
    ({ interval }) => (interval ? explained(range(interval), method(interval.method)) : "–"),
  ],
  ["Tutorial formula", "too narrow", ({ tutorial_interval }) => range(tutorial_interval)],
  ["Baseline", "with no model at all", ({ baseline }) => score(baseline)],
  ["Pooled", "all predictions scored at once", ({ pooled }) => score(pooled)],
];

function method(name: string): string {
  return METHODS[name] ?? name.replaceAll("_", " ");
}

export function statistics({ metrics, summary, classes }: Report): TemplateResult {
  const summaries = metrics.flatMap((metric) => summary[metric] ?? []);
  const rows = ROWS.map(([name, explanation, cell]) => [
    explained(name, explanation),
    ...summaries.map(cell),
  ]);
  return html`${table("Summary of the scores", ["Statistic", ...metrics], rows)}
    <p class="aside">
      Many tutorials give the mean ± 1.96 × std / √k as a 95% interval. That treats the rounds as independent,
      but they share most of their training rows, so it promises more than it can keep. Quote the wider one.
      The baseline always answers ${classes ? "the commonest class" : "the mean"} of its training rows, on the same folds.
    </p>
    ${summaries.some(({ interval }) => !interval) ? html`<p class="aside">A dash means that these folds do not define that number.</p>` : nothing}`;
}
