// Handwritten digits that were misread, each with what it is and what the model predicted.

import { svg } from "lit";
import type { Pictures } from "../engine";
import { plural } from "./format";
import { frame } from "./frame";

const SIDE = 28;
const SHADES = 6;
const GAP = 8;
const CAPTION_HEIGHT = 26;

export function digits(wrong: Pictures["digits"], width: number): SVGSVGElement {
  const columns = [12, 8, 6].find((many) => width / many >= 68) ?? 4;
  const size = (width - GAP * (columns - 1)) / columns;
  const pitch = size + CAPTION_HEIGHT;
  const tiles = wrong.map(({ actual, predicted, pixels }, index) => {
    const at = `translate(${(index % columns) * (size + GAP)},${Math.floor(index / columns) * pitch})`;
    return svg`<g transform=${at}>
      <rect width=${size} height=${size} rx="6" fill="var(--sunken)" />
      <g transform="scale(${size / SIDE})" fill="var(--ink)" shape-rendering="crispEdges">
        ${shades(pixels).map((path, shade) => svg`<path d=${path} opacity=${(shade + 1) / SHADES} />`)}
      </g>
      <text x=${size / 2} y=${size + 15} text-anchor="middle" font-size="12">${actual}, read as ${predicted}</text>
    </g>`;
  });
  const listed = wrong.map(({ actual, predicted }) => `${actual} read as ${predicted}`).join(", ");
  const description = `${plural(wrong.length, "misread digit")}: ${listed}.`;
  return frame({ width, height: Math.ceil(wrong.length / columns) * pitch, description }, tiles);
}

/** One path for each shade of ink. */
function shades(pixels: number[]): string[] {
  const paths: string[] = new Array(SHADES).fill("");
  pixels.forEach((ink, index) => {
    const shade = Math.round((ink / 255) * SHADES) - 1;
    if (shade >= 0) paths[shade] += `M${index % SIDE},${Math.floor(index / SIDE)}h1v1h-1z`;
  });
  return paths;
}
