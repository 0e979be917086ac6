// <fold-rotation> is a lesson's figure: the real splitter's folds, to be stepped through one at a time.

import { html, LitElement, type TemplateResult, unsafeCSS } from "lit";
import { type Preview, preview as previewOf } from "../engine";
import { foldDiagram } from "../plots/folds";
import { explain } from "../state/errors";
import lessonStyles from "../styles/lesson.css?inline";
import { chart } from "./chart";
import { icons } from "./icons";
import { retryMessage } from "./retry";
import { sharedStyles } from "./styles";

/** For an element that holds no settings of its own. */
const SETTINGS = "data = range(30)\ncv = KFold(n_splits=5)\n";

export class FoldRotation extends LitElement {
  static override styles = [sharedStyles, unsafeCSS(lessonStyles)];
  static override properties = { preview: { state: true }, fold: { state: true }, failure: { state: true } };
  declare private preview?: Preview;
  declare private failure?: string;
  declare private fold: number;

  constructor() {
    super();
    this.fold = 0;
  }

  protected override firstUpdated(): void {
    void this.#cut();
  }

  async #cut(): Promise<void> {
    this.failure = undefined;
    try {
      this.preview = await previewOf(this.textContent?.trim() || SETTINGS);
    } catch (error) {
      this.failure = explain(error);
    }
  }

  protected override render(): TemplateResult {
    const { preview, fold } = this;
    const current = preview?.diagram.rounds[fold];
    const held = current?.blocks.find((block) => block.validation > 0);
    if (!preview || !current || !held)
      return html`<div class="card rotation waiting">${this.failure ? retryMessage(this.failure, () => this.#cut()) : "Cutting the folds…"}</div>`;

    const isOneRun = held.to - held.from === current.n_validation && current.n_validation > 1;
    const validating = isOneRun
      ? `rows ${held.from} to ${held.to - 1}`
      : `${current.n_validation} of the rows`;
    const isRest = current.n_train + current.n_validation === preview.rows;
    const training = isRest ? `the other ${current.n_train}` : `${current.n_train} others`;
    const goTo = (next: number) => (): void => {
      this.fold = (next + preview.diagram.rounds.length) % preview.diagram.rounds.length;
    };
    const steps = preview.diagram.rounds.map(
      (_, index) =>
        html`<button class="chip" aria-label="Fold ${index + 1}" aria-pressed=${index === fold} @click=${goTo(index)}>
          ${index + 1}
        </button>`,
    );
    const draw = (width: number): SVGSVGElement =>
      foldDiagram(preview, width, { focus: fold, band: width < 480 ? 24 : 30 });
    return html`<div class="card rotation">
      ${chart({ data: [preview, fold], draw })}
      <div class="stepper">
        <div class="chips" role="group" aria-label="Step through the folds">
          <button class="chip" aria-label="Previous fold" @click=${goTo(fold - 1)}>${icons.previous}</button>
          ${steps}
          <button class="chip" aria-label="Next fold" @click=${goTo(fold + 1)}>${icons.next}</button>
        </div>
        <p aria-live="polite">
          In fold ${fold + 1}, ${validating} <b class="validates">validate</b> a new model that
          ${training} <b class="trains">train</b>.
        </p>
      </div>
    </div>`;
  }
}
