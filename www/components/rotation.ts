// <fold-rotation> is a lesson's figure: the real splitter's rounds, to be stepped through one at a time.

import { html, LitElement, type TemplateResult, unsafeCSS } from "lit";
import { type Preview, preview } from "../engine";
import { foldDiagram } from "../plots/folds";
import { explain } from "../state/errors";
import lessonStyles from "../styles/lesson.css?inline";
import { chart } from "./chart";
import { icons } from "./icons";
import { sharedStyles } from "./styles";
import { trouble } from "./trouble";

/** For an element that holds no settings of its own. */
const SETTINGS = "data = range(30)\ncv = KFold(n_splits=5)\n";

export class FoldRotation extends LitElement {
  static override styles = [sharedStyles, unsafeCSS(lessonStyles)];
  static override properties = { folds: { state: true }, round: { state: true }, failure: { state: true } };
  declare private folds?: Preview;
  declare private failure?: string;
  declare private round: number;

  constructor() {
    super();
    this.round = 0;
  }

  protected override firstUpdated(): void {
    void this.#cut();
  }

  async #cut(): Promise<void> {
    this.failure = undefined;
    try {
      this.folds = await preview(this.textContent?.trim() || SETTINGS);
    } catch (error) {
      this.failure = explain(error);
    }
  }

  protected override render(): TemplateResult {
    const { folds, round } = this;
    const current = folds?.diagram.rounds[round];
    const held = current?.blocks.find((block) => block.validation > 0);
    if (!folds || !current || !held)
      return html`<div class="card rotation waiting">${this.failure ? trouble(this.failure, () => this.#cut()) : "Cutting the folds…"}</div>`;

    const isOneRun = held.to - held.from === current.n_validation && current.n_validation > 1;
    const validating = isOneRun
      ? `rows ${held.from} to ${held.to - 1}`
      : `${current.n_validation} of the rows`;
    const isRest = current.n_train + current.n_validation === folds.rows;
    const training = isRest ? `the other ${current.n_train}` : `${current.n_train} others`;
    const goTo = (next: number) => (): void => {
      this.round = (next + folds.diagram.rounds.length) % folds.diagram.rounds.length;
    };
    const steps = folds.diagram.rounds.map(
      (_, index) =>
        html`<button class="chip" aria-label="Round ${index + 1}" aria-pressed=${index === round} @click=${goTo(index)}>
          ${index + 1}
        </button>`,
    );
    const draw = (width: number): SVGSVGElement =>
      foldDiagram(folds, width, { focus: round, band: width < 480 ? 24 : 30 });
    return html`<div class="card rotation">
      ${chart({ data: [folds, round], draw })}
      <div class="stepper">
        <div class="chips" role="group" aria-label="Step through the rounds">
          <button class="chip" aria-label="Previous round" @click=${goTo(round - 1)}>${icons.previous}</button>
          ${steps}
          <button class="chip" aria-label="Next round" @click=${goTo(round + 1)}>${icons.next}</button>
        </div>
        <p aria-live="polite">
          In round ${round + 1}, ${validating} <b class="validates">validate</b> a new model that
          ${training} <b class="trains">train</b>.
        </p>
      </div>
    </div>`;
  }
}
