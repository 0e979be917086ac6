// <fold-results> lays out a result, or as much of one as a run in progress has given.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import type { Fix, Note, Progress, Report } from "../../engine";
import type { Result } from "../../state/runner";
import { disclosure } from "../disclosure";
import { panel } from "../panels";
import { prose } from "../prose";
import { choices, comparison } from "./candidates";
import { errors } from "./errors";
import { dots, loss, type Overview, overviewOf, overviewSoFar, pictures, printed } from "./overview";
import { statistics } from "./statistics";

/** Longer printed lines would wrap beside the scores, so they go above them. */
const HALF_WIDTH_LETTERS = 42;

export class FoldResults extends LitElement {
  static override properties = {
    result: { attribute: false },
    progress: { attribute: false },
    outdated: { type: Boolean },
    detailed: { type: Boolean },
    metric: { state: true },
  };
  declare result: Result | null;
  declare progress: Progress | null;
  declare outdated: boolean;
  /** Opens the statistics without being asked. */
  declare detailed: boolean;
  declare private metric?: string;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): TemplateResult | typeof nothing {
    if (this.progress) return this.#layout(overviewSoFar(this.progress), null);
    if (!this.result) return nothing;
    const { metrics } = this.result.report;
    const metric = metrics.find((name) => name === this.metric) ?? metrics[0];
    return this.#layout(overviewOf(this.result.report, metric), this.result);
  }

  /** One template for both, so that the charts of a run carry on into its result without a flicker. */
  #layout(overview: Overview, result: Result | null): TemplateResult {
    const report = result?.report;
    const isWordy = overview.lines.some((line) => line.length > HALF_WIDTH_LETTERS);
    return html`<div class="results stack ${report && this.outdated ? "outdated" : ""}">
        ${report && this.#warnings(report)}
        ${report && comparison(report)}
        <div class=${isWordy ? "stack" : "pair"}>
          ${report?.comparison ? nothing : printed(overview)}
          ${overview.metric === undefined ? nothing : html`<div data-panel="scores">${dots(overview)}${report && this.#metrics(report, overview)}</div>`}
        </div>
        ${report?.notes.length ? html`<div class="notes">${report.notes.map((note) => this.#note(note))}</div>` : nothing}
        ${report && choices(report)}
        ${panel("loss", loss(overview))}
        ${report && panel("pictures", pictures(report))}
      </div>
      ${result && result.report.metrics.length > 0 ? this.#further(result) : nothing}`;
  }

  #warnings({ leaked }: Report): TemplateResult {
    const outdated = html`<p class="message"><span><b class="badge">Outdated</b> This result is from before your last change.</span></p>`;
    const leak = html`<p class="message bad">
      <span><b class="badge">Leaked</b> These scores are too good for new rows. A note below says why.</span>
    </p>`;
    return html`${this.outdated ? outdated : nothing}${leaked ? leak : nothing}`;
  }

  #metrics({ metrics }: Report, { metric }: Overview): TemplateResult | typeof nothing {
    if (metrics.length < 2) return nothing;
    const chip = (name: string): TemplateResult => {
      const pick = (): void => {
        this.metric = name;
      };
      return html`<button class="chip small" aria-pressed=${name === metric} @click=${pick}>${name}</button>`;
    };
    return html`<div class="chips metrics" role="group" aria-label="Score to plot">${metrics.map(chip)}</div>`;
  }

  #note({ message, fix }: Note): TemplateResult {
    const apply = (detail: Fix): boolean => this.dispatchEvent(new CustomEvent("fix", { detail }));
    // A fix holds a whole text, which would overwrite anything typed since.
    return html`<div class="message caution">
      <p>${prose(message)}</p>
      ${fix && html`<button ?disabled=${this.outdated} @click=${() => apply(fix)}>${fix.label}</button>`}
    </div>`;
  }

  #further({ report }: Result): TemplateResult {
    const mistakes = report.pictures && errors(report.pictures, report.classes ?? []);
    return html`
      ${panel("statistics", disclosure("How sure is the score?", "interval and baseline", statistics(report), this.detailed))}
      ${mistakes && panel("errors", disclosure("Where does it go wrong?", "errors and worst rows", mistakes))}`;
  }
}
