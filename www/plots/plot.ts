// Observable Plot inside the shared frame.

import * as Plot from "@observablehq/plot";
import { svg } from "lit";
import { type Frame, frame } from "./frame";
import { nextTask } from "./next-task";

export const GRID = { stroke: "var(--rule)", strokeOpacity: 1 };
export const AXIS = { tickSize: 0, tickPadding: 8, labelAnchor: "center", labelArrow: "none" } as const;

/** Plot's first chart takes three times as long as a later one, so its parts are first used one task at a time. */
export async function warmUp(): Promise<void> {
  const points = [[0, 0]];
  for (const [mark, axis] of [
    [Plot.line, null],
    [Plot.text, null],
    [Plot.dot, true],
  ] as const) {
    await nextTask();
    Plot.plot({ axis, marks: [mark(points)] });
  }
}

export function plot(outline: Frame, options: Plot.PlotOptions): SVGSVGElement {
  const drawn = Plot.plot({ width: outline.width, height: outline.height, figure: false, ...options });
  // The frame describes the chart as a whole; Plot's labels on its parts would only be noise.
  for (const part of drawn.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  const marks = [...drawn.children].filter((child) => child.tagName !== "style");
  return frame(outline, svg`<g text-anchor="middle">${marks}</g>`);
}
