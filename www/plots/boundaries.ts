// What each fold's model predicts anywhere in the plane, under the rows that it met.

import { contours } from "d3-contour";
import { type SVGTemplateResult, svg } from "lit";
import type { Pictures } from "../engine";
import { className, count } from "./format";
import { classColour, frame, type LegendEntry } from "./frame";
import { nextTask } from "./next-task";

type Plane = NonNullable<Pictures["plane"]>;
type PlaneFold = Plane["rounds"][number];

const GAP = 14;
const TITLE_HEIGHT = 22;
const NAMED_CLASSES = 10;

export async function boundaries(plane: Plane, classes: string[], width: number): Promise<SVGSVGElement> {
  const smallest = plane.rounds.length <= 6 ? 230 : plane.rounds.length <= 12 ? 170 : 125;
  const columns = Math.max(2, Math.floor((width + GAP) / (smallest + GAP)));
  const across = (width - GAP * (columns - 1)) / columns;
  const down = across * 0.8;
  const pitch = TITLE_HEIGHT + down + GAP;
  const panels = plane.rounds.map(async (fold, index) => {
    await nextTask();
    const at = `translate(${(index % columns) * (across + GAP)},${Math.floor(index / columns) * pitch})`;
    return svg`<g transform=${at}>
      <text y="14" font-weight="600" fill="var(--ink)">Fold ${fold.round + 1}</text>
      <text y="14" x=${across} text-anchor="end">${count(fold.n_missed)} missed</text>
      <g transform="translate(0,${TITLE_HEIGHT})">${panel(plane, fold, classes.length, across, down)}</g>
    </g>`;
  });
  const misses = plane.rounds.map(({ round, n_missed }) => `fold ${round + 1}, ${n_missed}`).join("; ");
  const description = `Decision boundaries over ${plane.x.label} and ${plane.y.label}. Validation rows missed: ${misses}.`;
  const height = Math.ceil(plane.rounds.length / columns) * pitch - GAP + 1;
  return frame({ width, height, description, legend: legend(classes) }, await Promise.all(panels));
}

function legend(classes: string[]): LegendEntry[] {
  const named = classes.length <= NAMED_CLASSES ? classes : [];
  return [
    { label: "trains", mark: svg`<circle cx="3" r="2.2" opacity="0.6" />` },
    { label: "validates", mark: svg`<circle r="2.6" />${rings(circle(0, 0, 5.5))}` },
    { label: "missed", mark: crosses(cross(0, 0, 5)) },
    ...named.map((label, index) => ({
      label: className(label),
      mark: svg`<path d=${symbol(index, 3, 0, 4.2)} fill=${classColour(index)} />`,
    })),
  ];
}

function panel(
  plane: Plane,
  fold: PlaneFold,
  classes: number,
  width: number,
  height: number,
): SVGTemplateResult {
  const size = Math.min(1, width / 230) * (plane.points.length > 400 ? 0.65 : 1);
  const [validation, missed, unused] = [new Set(fold.validation), new Set(fold.missed), new Set(fold.unused)];
  const trains: string[] = new Array(classes).fill("");
  const validates: string[] = new Array(classes).fill("");
  let ringed = "";
  let crossed = "";
  plane.points.forEach((point, index) => {
    const x = ((point.x - plane.x.low) / (plane.x.high - plane.x.low)) * width;
    const y = ((plane.y.high - point.y) / (plane.y.high - plane.y.low)) * height;
    if (validation.has(index)) {
      validates[point.class] += symbol(point.class, x, y, 2.9 * size);
      ringed += circle(x, y, 5.5 * size);
      if (missed.has(index)) crossed += cross(x, y, 2 + 5 * size);
    } else if (!unused.has(index)) {
      trains[point.class] += symbol(point.class, x, y, 2.1 * size);
    }
  });
  const byClass = (paths: string[]): SVGTemplateResult[] =>
    paths.map((path, label) => svg`<path d=${path} fill=${classColour(label)} />`);
  return svg`
    <g fill-opacity="0.13" fill-rule="evenodd" stroke="var(--faint)" stroke-width="0.6">
      ${byClass(regions(fold.probabilities, plane.side, classes, width, height))}
    </g>
    <rect width=${width} height=${height} fill="none" stroke="var(--rule)" stroke-width="1.5" />
    <g opacity="0.55">${byClass(trains)}</g>${rings(ringed)}${byClass(validates)}${crosses(crossed)}`;
}

/** For each class, the outline of where it is the likeliest. */
function regions(
  probabilities: number[],
  side: number,
  classes: number,
  width: number,
  height: number,
): string[] {
  // A contour puts sample i at i + 0.5, and the first and last samples lie on the panel's edges.
  const along = (position: number): number => Math.min(1, Math.max(0, (position - 0.5) / (side - 1)));
  const place = ([i = 0, j = 0]: number[]): string =>
    `${(along(i) * width).toFixed(1)},${((1 - along(j)) * height).toFixed(1)}`;
  return Array.from({ length: classes }, (_, label) => {
    const lead = Array.from({ length: side * side }, (_, cell) => {
      let rival = 0;
      for (let other = 0; other < classes; other++) {
        if (other !== label) rival = Math.max(rival, probabilities[cell * classes + other] ?? 0);
      }
      // Logarithms are nearly straight across a boundary, so it is placed smoothly between samples.
      return Math.log(((probabilities[cell * classes + label] ?? 0) + 1e-6) / (rival + 1e-6));
    });
    const outlines = contours().size([side, side]).contour(lead, 0).coordinates.flat();
    return outlines.map((ring) => `M${ring.map(place).join("L")}z`).join("");
  });
}

/** Classes differ in shape as well as in colour. */
function symbol(label: number, x: number, y: number, r: number): string {
  const corners = [0, 3, 4][label % 3] ?? 0;
  if (corners === 0) return circle(x, y, r);
  const points = Array.from({ length: corners }, (_, corner) => {
    const angle = ((corner + (corners === 4 ? 0.5 : 0)) / corners) * 2 * Math.PI;
    return `${(x + 1.3 * r * Math.sin(angle)).toFixed(1)},${(y - 1.3 * r * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${points.join("L")}z`;
}

function circle(x: number, y: number, r: number): string {
  const [radius, across] = [r.toFixed(1), (2 * Number(r.toFixed(1))).toFixed(1)];
  const half = `a${radius},${radius} 0 1,0 `;
  return `M${(x - r).toFixed(1)},${y.toFixed(1)}${half}${across},0${half}-${across},0`;
}

function cross(x: number, y: number, r: number): string {
  return `M${x - r},${y - r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`;
}

function rings(path: string): SVGTemplateResult {
  return svg`<path d=${path} fill="none" stroke="var(--validate)" stroke-width="1.3" />`;
}

function crosses(path: string): SVGTemplateResult {
  return svg`<path d=${path} fill="none" stroke="var(--ink)" stroke-width="2" stroke-linecap="round" />`;
}
