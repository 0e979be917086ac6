// The true positive rate against the false positive rate, as the threshold moves.

import * as Plot from "@observablehq/plot";
import type { Pictures } from "../engine";
import { className, score, shorten } from "./format";
import { classColour, stroke } from "./frame";
import { AXIS, GRID, plot } from "./plot";

const DASHES = ["none", "6 3", "2 3"];

export function rocCurves(curves: Pictures["roc"], room: number): SVGSVGElement {
  const width = Math.min(room, 400);
  const dashes = (index: number): string => DASHES[index % DASHES.length] ?? "none";
  const legend = curves.map(({ label, auc }, index) => ({
    label: `${shorten(className(label), 20)}: AUC ${score(auc)}`,
    mark: stroke(classColour(index), dashes(index)),
  }));
  const description = `ROC curves. ${legend.map(({ label }) => label).join("; ")}.`;
  const axis = { ...AXIS, domain: [0, 1], ticks: 5 };
  return plot(
    { width, height: width * 0.8, description, legend },
    {
      marginTop: 8,
      marginBottom: 42,
      marginLeft: 50,
      marginRight: 12,
      x: { ...axis, label: "false positive rate", labelOffset: 38 },
      y: { ...axis, label: "true positive rate" },
      marks: [
        Plot.gridX({ ...GRID, ticks: 5 }),
        Plot.gridY({ ...GRID, ticks: 5 }),
        Plot.line([0, 1], { x: Plot.identity, y: Plot.identity, stroke: "var(--faint)", strokeWidth: 1 }),
        curves.map(({ points }, index) =>
          Plot.line(points, { stroke: classColour(index), strokeWidth: 2, strokeDasharray: dashes(index) }),
        ),
      ],
    },
  );
}
