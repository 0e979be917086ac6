// <fold-chart> gives a chart its width, redraws it when that or its data changes, and saves it as a file.

import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { save } from "../files/transfer";
import { standalone } from "../plots/standalone";
import { explain } from "../state/errors";
import { icons } from "./icons";
import { retryMessage } from "./retry";

export type Draw = (width: number) => SVGSVGElement | Promise<SVGSVGElement>;

export interface ChartOptions {
  /** A chart with a heading can be saved, under that name. */
  heading?: string;
  /** A control to sit beside the heading, where it stays put as the chart changes height. */
  control?: unknown;
  caption?: string;
  /** What `draw` depends on. */
  data: unknown[];
  draw: Draw;
}

export function chart({ heading = "", control, caption = "", data, draw }: ChartOptions): TemplateResult {
  return html`<fold-chart .heading=${heading} .control=${control}  .caption=${caption} .draw=${guard(data, () => draw)}></fold-chart>`;
}

export class FoldChart extends LitElement {
  static override properties = {
    heading: {},
    control: { attribute: false },
    caption: {},
    draw: { attribute: false },
    width: { state: true },
    drawn: { state: true },
  };
  declare heading: string;
  declare control: unknown;
  declare caption: string;
  declare draw: Draw;
  declare private width?: number;
  declare private drawn?: SVGSVGElement | TemplateResult;

  readonly #observer = new ResizeObserver(([entry]) => {
    if (entry && entry.contentRect.width > 0) this.width = Math.floor(entry.contentRect.width);
  });

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override firstUpdated(): void {
    // The ruler has no height, so drawing never feeds back into the measuring.
    const ruler = this.querySelector(".ruler");
    if (ruler) this.#observer.observe(ruler);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("draw") || changed.has("width")) void this.#redraw();
  }

  async #redraw(): Promise<void> {
    const { draw, width } = this;
    if (!width) return;
    let drawn: SVGSVGElement | TemplateResult;
    try {
      drawn = await draw(width);
    } catch (error) {
      drawn = retryMessage(explain(error), () => this.#retry());
    }
    if (draw === this.draw && width === this.width) this.drawn = drawn;
  }

  /** Charts fail together, since they come in one download. */
  #retry(): void {
    for (const chart of (this.getRootNode() as ParentNode).querySelectorAll("fold-chart")) {
      if (chart instanceof FoldChart) void chart.#redraw();
    }
  }

  #save(): void {
    if (!(this.drawn instanceof SVGSVGElement)) return;
    save(`${this.heading.toLowerCase().replaceAll(" ", "-")}.svg`, standalone(this.drawn), "image/svg+xml");
  }

  protected override render(): TemplateResult {
    const hasFailed = this.drawn !== undefined && !(this.drawn instanceof SVGSVGElement);
    const heading = html`<div class="heading">
      <span class="title">${this.heading}</span>
      ${this.control}
      <button class="quiet small" aria-label="Save as SVG: ${this.heading}" ?disabled=${hasFailed} @click=${this.#save}>
        ${icons.save} SVG
      </button>
    </div>`;
    return html`<figure>
      ${this.heading ? heading : nothing}
      <div class="ruler"></div>
      <div class="drawing">${this.drawn}</div>
      ${this.caption && !hasFailed ? html`<figcaption>${this.caption}</figcaption>` : nothing}
    </figure>`;
  }
}
