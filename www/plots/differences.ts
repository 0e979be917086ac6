// Each candidate's score minus the best one's, fold by fold on the same folds.

import * as Plot from "@observablehq/plot";
import { svg } from "lit";
import type { Report } from "../engine";
import { range, shorten, signed } from "./format";
import { LETTER_WIDTH, stroke } from "./frame";
import { AXIS, GRID, plot } from "./plot";

type Comparison = NonNullable<Report["comparison"]>;

/** Folds drawn for one candidate; its estimate and interval use them all. */
const MOST_DOTS = 100;

export function pairedDifferences(comparison: Comparison, labels: string[], width: number): SVGSVGElement {
  const { differences, metric, best } = comparison;
  const dots = differences.flatMap(({ candidate, by_round }) =>
    by_round.slice(0, MOST_DOTS).map((value) => ({ candidate, value })),
  );
  const intervals = differences.flatMap(({ candidate, interval }) =>
    interval ? [{ candidate, ...interval }] : [],
  );
  const listed = differences.map(
    (d) => `${labels[d.candidate]}: ${signed(d.estimate)} (${range(d.interval)})`,
  );
  const description = `Differences in ${metric} from ${labels[best]}. ${listed.join("; ")}.`;
  const legend = [
    { label: "one fold", mark: svg`<circle cx="3" r="3.5" fill="var(--validate)" opacity="0.6" />` },
    {
      label: "estimate and 95% interval",
      mark: svg`${stroke("var(--ink)")}<circle r="3.5" fill="var(--ink)" />`,
    },
  ];
  const name = ({ candidate }: { candidate: number }): string =>
    shorten(`${candidate + 1}. ${labels[candidate]}`, Math.floor((width - 30) / LETTER_WIDTH));
  return plot(
    { width, height: 56 + differences.length * 56, description, legend },
    {
      marginTop: 10,
      marginBottom: 42,
      marginLeft: 4,
      marginRight: 16,
      x: {
        ...AXIS,
        label: `${metric}, minus the best candidate's`,
        inset: 16,
        ticks: width / 90,
        labelOffset: 38,
      },
      y: { type: "point", axis: null, domain: differences.map(({ candidate }) => candidate) },
      marks: [
        Plot.gridX({ ...GRID, ticks: width / 90 }),
        Plot.ruleX([0], { stroke: "var(--soft)", strokeDasharray: "4 3" }),
        Plot.text(differences, {
          y: "candidate",
          text: name,
          frameAnchor: "left",
          dy: -18,
          fill: "var(--ink)",
          stroke: "var(--card)",
          strokeWidth: 4,
        }),
        Plot.dot(dots, {
          x: "value",
          y: "candidate",
          dy: 11,
          r: 3.5,
          fill: "var(--validate)",
          fillOpacity: 0.55,
        }),
        Plot.ruleY(intervals, {
          y: "candidate",
          x1: "low",
          x2: "high",
          stroke: "var(--ink)",
          strokeWidth: 2,
        }),
        Plot.dot(differences, { x: "estimate", y: "candidate", r: 4.5, fill: "var(--ink)" }),
      ],
    },
  );
}
