// The charts of a result, whose code arrives with the first run.

import plotsScript from "lazy:../../plots/results";
import type { TemplateResult } from "lit";
import { lazy } from "../../engine/lazy";
import { nextTask } from "../../plots/next-task";
import { type ChartOptions, chart } from "../chart";

type Plots = typeof import("../../plots/results");

const download = lazy<Plots>("the charts", plotsScript);
let warming: Promise<void> | undefined;

export async function loadPlots(): Promise<Plots> {
  const plots = await download();
  warming ??= plots.warmUp();
  await warming;
  return plots;
}

export function resultChart(
  options: Omit<ChartOptions, "draw">,
  draw: (plots: Plots, width: number) => SVGSVGElement | Promise<SVGSVGElement>,
): TemplateResult {
  const drawInTurn = async (width: number): Promise<SVGSVGElement> => {
    const plots = await loadPlots();
    await nextTask();
    return draw(plots, width);
  };
  return chart({ ...options, draw: drawInTurn });
}
