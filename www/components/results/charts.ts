// The charts of a result, whose code arrives with the first run.

import type { TemplateResult } from "lit";
import { type ChartOptions, chart } from "../chart";

type Plots = typeof import("../../plots/results");

export function loadPlots(): Promise<Plots> {
  return import("../../plots/results");
}

export function resultChart(
  options: Omit<ChartOptions, "draw">,
  draw: (plots: Plots, width: number) => SVGSVGElement,
): TemplateResult {
  return chart({ ...options, draw: async (width) => draw(await loadPlots(), width) });
}
