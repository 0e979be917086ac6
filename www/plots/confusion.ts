// How often each class was taken for each other.

import * as Plot from "@observablehq/plot";
import { count, shorten } from "./format";
import { LETTER_WIDTH } from "./frame";
import { AXIS, plot } from "./plot";

/** The description lists this many of the commonest mistakes. */
const DESCRIBED = 12;

export function confusionMatrix(matrix: number[][], classes: string[], room: number): SVGSVGElement {
  const cells = matrix.flatMap((row, actual) => row.map((rows, predicted) => ({ actual, predicted, rows })));
  const most = Math.max(1, ...cells.map(({ rows }) => rows));
  const name = (label: number): string => shorten(classes[label] ?? "", 12);
  const nameWidth = Math.max(...classes.map((_, label) => name(label).length)) * LETTER_WIDTH;
  const marginLeft = nameWidth + 34;
  const side = Math.min(110, (Math.min(room, 440) - marginLeft) / classes.length);
  const isSlanted = nameWidth > side - 4;
  const marginBottom = isSlanted ? nameWidth * 0.72 + 42 : 44;
  const digits = count(most).length;

  const right = cells
    .filter((cell) => cell.actual === cell.predicted)
    .reduce((sum, { rows }) => sum + rows, 0);
  const mistakes = cells
    .filter(({ actual, predicted, rows }) => actual !== predicted && rows > 0)
    .sort((a, b) => b.rows - a.rows)
    .slice(0, DESCRIBED)
    .map(
      ({ actual, predicted, rows }) => ` ${classes[actual]} taken for ${classes[predicted]}: ${count(rows)}.`,
    );
  const description = `Confusion matrix. Predicted rightly: ${count(right)}.${mistakes.join("")}`;

  const axis = { ...AXIS, type: "band", padding: 0.05, tickFormat: name } as const;
  const at = { x: "predicted", y: "actual" };
  const square = side * classes.length;
  return plot(
    { width: marginLeft + square, height: Math.min(square, 300) + marginBottom, description },
    {
      margin: 0,
      marginLeft,
      marginBottom,
      x: { ...axis, label: "predicted", tickRotate: isSlanted ? -45 : 0, labelOffset: marginBottom - 4 },
      y: { ...axis, label: "actual" },
      color: { type: "identity" },
      opacity: { type: "identity" },
      marks: [
        Plot.cell(cells, { ...at, fill: "var(--sunken)", rx: 3 }),
        Plot.cell(cells, {
          ...at,
          rx: 3,
          fill: ({ actual, predicted }) => (actual === predicted ? "var(--good)" : "var(--bad)"),
          fillOpacity: ({ rows }) => (rows > 0 ? 0.08 + 0.37 * Math.sqrt(rows / most) : 0),
        }),
        Plot.text(cells, {
          ...at,
          filter: ({ rows }) => side >= 16 && (rows > 0 || classes.length <= 5),
          text: ({ rows }) => count(rows),
          fill: "var(--ink)",
          fontSize: Math.min(15, (side * 1.55) / digits),
        }),
      ],
    },
  );
}
