// Predicted against actual: a perfect model would put every row on the diagonal.

import * as Plot from "@observablehq/plot";
import type { Pictures } from "../engine";
import { plural, score } from "./format";
import { AXIS, GRID, plot } from "./plot";

export function predictedAgainstActual(points: Pictures["scatter"], width: number): SVGSVGElement {
  const extent = (values: number[]): [number, number] => [Math.min(...values), Math.max(...values)];
  const actual = extent(points.map((point) => point.actual));
  const predicted = extent(points.map((point) => point.predicted));
  const domain = extent([...actual, ...predicted]);
  const description =
    `Predicted against actual for ${plural(points.length, "row")}. Actual values span ` +
    `${actual.map(score).join(" to ")}, and predictions ${predicted.map(score).join(" to ")}.`;
  const isLarge = domain.some((end) => Math.abs(end) >= 10_000);
  const axis = { ...AXIS, domain, inset: 8, ticks: 5, tickFormat: isLarge ? "~s" : undefined };
  return plot(
    { width, height: Math.min(420, width * 0.9), description },
    {
      marginTop: 8,
      marginBottom: 42,
      marginLeft: 60,
      marginRight: 14,
      x: { ...axis, label: "actual", labelOffset: 38 },
      y: { ...axis, label: "predicted" },
      marks: [
        Plot.gridX({ ...GRID, ticks: 5 }),
        Plot.gridY({ ...GRID, ticks: 5 }),
        Plot.dot(points, {
          x: "actual",
          y: "predicted",
          r: 2.6,
          fill: "var(--validate)",
          fillOpacity: points.length > 600 ? 0.35 : 0.6,
        }),
        Plot.line(domain, { x: Plot.identity, y: Plot.identity, stroke: "var(--ink)", strokeWidth: 1 }),
      ],
    },
  );
}
