// Training and validation loss, epoch by epoch: one pair of lines for each fold.

import * as Plot from "@observablehq/plot";
import type { CurvePoint } from "../engine";
import { plural, score } from "./format";
import { stroke } from "./frame";
import { AXIS, GRID, plot } from "./plot";

export interface Curve {
  round: number;
  curve: CurvePoint[];
}

const DASHES = "5 3";

export function lossCurves(curves: Curve[], width: number): SVGSVGElement {
  const points = curves.flatMap(({ curve }, line) => curve.map((point) => ({ ...point, line })));
  const lastEpoch = points.reduce((last, { epoch }) => Math.max(last, epoch), 1);
  const ends = curves.flatMap(({ curve }) => (curve.length === 1 ? curve : []));
  const style = { x: "epoch", z: "line", strokeWidth: 1.6, strokeOpacity: curves.length > 8 ? 0.45 : 0.85 };
  const legend = [
    { label: "training rows", mark: stroke("var(--train)") },
    { label: "validation rows", mark: stroke("var(--validate)", DASHES) },
  ];
  const description = `Loss by epoch in ${plural(curves.length, "fold")}. ${trend(curves, "train")} ${trend(curves, "validation")}`;
  const ticks = Math.min(lastEpoch - 1, width / 80) || 1;
  return plot(
    { width, height: width < 480 ? 200 : 230, description, legend },
    {
      marginTop: 10,
      marginBottom: 42,
      marginLeft: 44,
      marginRight: 14,
      x: { ...AXIS, label: "epoch", ticks, tickFormat: "d", labelOffset: 38 },
      y: { ...AXIS, label: null, zero: true, nice: 4, ticks: 4, tickFormat: tick },
      marks: [
        Plot.gridY({ ...GRID, ticks: 4 }),
        Plot.line(points, { ...style, y: "train", stroke: "var(--train)" }),
        Plot.line(points, { ...style, y: "validation", stroke: "var(--validate)", strokeDasharray: DASHES }),
        // A single epoch makes no line.
        Plot.dot(ends, { x: "epoch", y: "train", fill: "var(--train)" }),
        Plot.dot(ends, { x: "epoch", y: "validation", stroke: "var(--validate)" }),
      ],
    },
  );
}

/** A diverging loss can be of any size. */
function tick(loss: number): string {
  return loss >= 10_000 ? loss.toExponential(1) : String(Number(loss.toPrecision(3)));
}

function trend(curves: Curve[], side: "train" | "validation"): string {
  const at = (end: number): string => {
    const losses = curves.flatMap(({ curve }) => curve.at(end)?.[side] ?? []);
    return losses.length > 0 ? score(losses.reduce((sum, loss) => sum + loss) / losses.length) : "unknown";
  };
  return `On the ${side === "train" ? "training" : side} rows it goes from about ${at(0)} to ${at(-1)}.`;
}
