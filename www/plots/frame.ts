// What every chart shares: one SVG that holds its own legend and says in words what it shows.

import { render, type SVGTemplateResult, svg } from "lit";
import { shorten } from "./format";

const FONT_SIZE = 13;
/** Text cannot be measured before it is in the page, so layout assumes this width for a letter. */
export const LETTER_WIDTH = 6.5;
const LEGEND_LINE = 22;
const CLASS_COLOURS = 10;

export interface LegendEntry {
  label: string;
  /** Drawn about the origin, within 16 pixels by 12. */
  mark: SVGTemplateResult;
}

export interface Frame {
  width: number;
  /** Without the legend. */
  height: number;
  description: string;
  legend?: LegendEntry[];
}

export function frame({ width, height, description, legend = [] }: Frame, body: unknown): SVGSVGElement {
  let x = 0;
  let line = 0;
  const entries = legend.map(({ label, mark }) => {
    const text = shorten(label, 36);
    const room = 22 + text.length * LETTER_WIDTH;
    if (x > 0 && x + room > width) [x, line] = [0, line + 1];
    const at = `translate(${x + 8},${line * LEGEND_LINE + 10})`;
    x += room + 14;
    return svg`<g transform=${at}>${mark}<text x="14" dy="0.32em">${text}</text></g>`;
  });
  const top = legend.length > 0 ? (line + 1) * LEGEND_LINE + 6 : 0;

  const chart = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const attributes = {
    width,
    height: top + height,
    viewBox: `0 0 ${width} ${top + height}`,
    role: "img",
    "aria-label": description,
    "font-size": FONT_SIZE,
    fill: "currentColor",
  };
  for (const [name, value] of Object.entries(attributes)) chart.setAttribute(name, String(value));
  render(svg`${entries}<g transform="translate(0,${top})">${body}</g>`, chart);
  return chart;
}

export function classColour(label: number): string {
  return `var(--class-${label % CLASS_COLOURS})`;
}

export function swatch(fill: string): SVGTemplateResult {
  return svg`<rect x="-7" y="-6" width="14" height="12" rx="2" fill=${fill} />`;
}

export function stroke(colour: string, dashes = "none"): SVGTemplateResult {
  return svg`<path d="M-8,0h17" stroke=${colour} stroke-width="2" stroke-dasharray=${dashes} />`;
}

/** A rectangle as part of a path: thousands of them in one path draw far faster than as many elements. */
export function box(x: number, y: number, width: number, height: number): string {
  const across = width.toFixed(2);
  return `M${x.toFixed(2)},${y.toFixed(2)}h${across}v${height.toFixed(2)}h-${across}z`;
}
