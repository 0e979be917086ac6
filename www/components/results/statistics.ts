// How far a score can be trusted, and what it has to beat.

import { html, nothing, type TemplateResult } from "lit";
import type { Interval, Report, Summary } from "../../engine";
import { range, score } from "../../plots/format";
import { explained, table } from "../table";

const METHODS: Record<Interval["method"], string> = {
  wilson: "Wilson’s method",
  log_t: "t, on a log scale",
  paired_t: "paired t",
  tutorial: "tutorial formula",
};

type StatisticRow = [name: string, explanation: string, cell: (summary: Summary) => unknown];

const MEAN: StatisticRow = [
  "Mean",
  "of the folds' scores",
  ({ mean, estimate, is_pooled }) => figure(mean, estimate !== null && !is_pooled),
];
const POOLED: StatisticRow = [
  "Pooled",
  "all predictions scored at once",
  ({ pooled, estimate, is_pooled }) => figure(pooled, estimate !== null && is_pooled),
];
const OTHER_ROWS: StatisticRow[] = [
  [
    "95% interval",
    "approximate",
    ({ interval }) =>
      interval ? explained(range(interval), METHODS[interval.method]) : explained("None", "see below"),
  ],
  ["Standard deviation", "between folds", ({ std }) => score(std)],
  ["Tutorial formula", "too narrow", ({ tutorial_interval }) => range(tutorial_interval)],
  ["Baseline", "with no model at all", ({ baseline }) => score(baseline)],
];

function figure(value: number | null, isEstimate: boolean): TemplateResult | string {
  return isEstimate ? html`<b>${score(value)}</b>` : score(value);
}

export function statistics({ metrics, summary, classes }: Report): TemplateResult {
  const summaries = metrics.flatMap((metric) => summary[metric] ?? []);
  const scores = summaries[0]?.is_pooled ? [POOLED, MEAN] : [MEAN, POOLED];
  const hasTutorial = summaries.some(({ tutorial_interval }) => tutorial_interval);
  const rows = [...scores, ...OTHER_ROWS]
    .filter(([name]) => hasTutorial || name !== "Tutorial formula")
    .map(([name, explanation, cell]) => [explained(name, explanation), ...summaries.map(cell)]);
  const reasons = [...new Set(summaries.flatMap(({ withheld }) => withheld ?? []))].map((reason) => {
    const names = metrics.filter((metric) => summary[metric]?.withheld === reason);
    return html`<p>There is no interval for ${names.join(", ")}. ${reason}</p>`;
  });
  const advice = summaries.some(({ interval }) => interval)
    ? "Quote the score in bold with its 95% interval, which comes from how the validated rows or groups vary."
    : nothing;
  const pooling = summaries.some(({ is_pooled, std }) => is_pooled && std !== null)
    ? "These folds are so small that the mean of their scores is biased, so use the pooled score."
    : nothing;
  const contrast = hasTutorial
    ? "Many tutorials give the mean ± 1.96 × std / √k. That treats the folds as independent, but they share most of their training rows, so it misses the true score too often."
    : nothing;
  return html`${table("Summary of the scores", ["Statistic", ...metrics], rows)}
    ${reasons}
    <p class="aside">
      ${advice} ${pooling} ${contrast}
      The baseline always answers ${classes ? "the commonest class" : "the mean"} of its training rows, on the same folds.
    </p>`;
}
