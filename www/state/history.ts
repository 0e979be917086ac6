// An editor's text and the texts before it, for Undo and Redo. Knows nothing of what they mean.
//
// A tab keeps its own steps in sessionStorage, so a reload shows what was on the screen. localStorage has the steps
// of the tab that wrote last, for the next visit, and the texts that were typed in any tab.

import { difference } from "./difference";
import { type Drafts, isChangeOf, readDrafts, type Step, without, writeDrafts } from "./kept-drafts";
import { askToPersist } from "./storage";
import { Store } from "./store";

const MOST_STEPS = 50;
const MOST_TYPED = 20;
/** Every keystroke writes all the steps, and a site has about 5 million characters of storage. */
const MOST_CHARACTERS = 200_000;
/** Typing that removes more characters than this at once begins a new step, so that a reload cannot lose them. */
const LARGE_DELETION = 40;

/** Changes in a row that are of one gesture make one step. */
export type Gesture = "typing" | "sliding";

interface HistoryState extends Drafts {
  /** Whether the text is from an earlier visit. */
  isRestored: boolean;
  /** False where storage is blocked or full. */
  isKept: boolean;
}

export class DraftHistory extends Store<HistoryState> {
  #key: string | null = null;
  #original: string;
  #gesture?: Gesture;
  /** Whether this tab worked on the text, and did not merely find it. */
  #isOwn = false;
  /** The name of the reader's open file. A new text that names it is marked as written for it. */
  file?: string;

  constructor(original = "") {
    super({ steps: [{ text: original }], at: 0, typed: [], isRestored: false, isKept: true });
    this.#original = original;
  }

  get step(): Step {
    return this.state.steps[this.state.at] as Step;
  }

  get text(): string {
    return this.step.text;
  }

  get original(): string {
    return this.#original;
  }

  get canUndo(): boolean {
    return this.state.at > 0;
  }

  get canRedo(): boolean {
    return this.state.at < this.state.steps.length - 1;
  }

  get isAttached(): boolean {
    return this.#key !== null;
  }

  /** The other typed texts, in such an order that always taking the first visits all. */
  get others(): Step[] {
    const { typed } = this.state;
    const at = indexIn(typed, this.step);
    return [...typed.slice(at + 1), ...typed.slice(0, Math.max(at, 0))];
  }

  /** For an editor that learns its first text after it was made. */
  begin(original: string): void {
    this.#original = original;
    this.update({ steps: [{ text: original }], at: 0 });
  }

  /** Takes up what is stored under `key`, and stores every later change there. */
  attach(key: string): void {
    this.#key = key;
    const [own, shared] = [
      readDrafts(key, "sessionStorage", this.#original),
      readDrafts(key, "localStorage", this.#original),
    ];
    const { steps, at } = [own, shared].find(({ steps }) => steps.length > 0) ?? this.state;
    this.#isOwn = own.steps.length > 0;
    this.update({ steps, at, typed: shared.typed, isRestored: steps[at]?.text !== this.#original });
  }

  /** Another tab wrote. If it carried on from this tab's typed text, that text is put back beside its own. */
  onStorage(event: StorageEvent): void {
    if (this.#key === null || !isChangeOf(this.#key, event)) return;
    const { step } = this;
    const shared = readDrafts(this.#key, "localStorage", this.#original);
    const isDropped = indexIn(this.state.typed, step) >= 0 && indexIn(shared.typed, step) < 0;
    // A text for a file may have been erased with that file.
    if (this.#isOwn && isDropped && !step.file && shared.steps.length > 0) {
      shared.typed.push(step);
      writeDrafts(this.#key, "localStorage", shared);
    }
    this.update({ typed: shared.typed });
  }

  /** The reader typed. */
  edit(text: string): void {
    const { from, to } = difference(this.text, text);
    if (to - from > LARGE_DELETION) this.#gesture = undefined;
    this.#continueWith(text, "typing");
    if (this.isAttached) askToPersist();
  }

  /** A rewrite of the current text, such as a fix. */
  replace(text: string, gesture?: Gesture): void {
    if (text !== this.text) this.#continueWith(text, gesture);
  }

  /** Goes back to the original. The text that this replaces is then left only to Undo. */
  reset(): void {
    if (this.text === this.#original) return;
    const typed = this.#typed.filter(({ text }) => text !== this.text);
    this.#save({ ...this.#then({ text: this.#original }), typed });
  }

  /** A text that is not based on the current one, such as an example, or one that was written for `file`. */
  load(text: string, file?: string): void {
    const step = file ? { text, file } : this.#stepOf(text);
    if (text !== this.text) this.#save(this.#then(step));
    else if (file) this.#save(this.#instead(step));
  }

  /** Shows, in this tab alone, a text that was not made here. A typed text that it displaces joins `others`. */
  switchTo(text: string, file?: string): void {
    if (text === this.text) return;
    const step = file ? { text, file } : this.#stepOf(text);
    const next = indexIn(this.state.typed, this.step) < 0 ? this.#then(step) : this.#instead(step);
    if (this.#key !== null) writeDrafts(this.#key, "sessionStorage", { ...next, typed: [] });
    this.update({ ...next, isRestored: false });
  }

  undo(): void {
    if (this.canUndo) this.#goTo(this.state.at - 1);
  }

  redo(): void {
    if (this.canRedo) this.#goTo(this.state.at + 1);
  }

  /** Removes texts for good. */
  erase(isErased: (step: Step) => boolean): void {
    const { steps, at, typed } = without({ ...this.state, typed: this.#typed }, isErased);
    this.#gesture = undefined;
    this.#save({ steps: steps.length > 0 ? steps : [{ text: this.#original }], at, typed });
  }

  /** Makes `text` the next form of the current text, among the typed ones too. */
  #continueWith(text: string, gesture?: Gesture): void {
    const [step, before] = [this.#stepOf(text, this.step), this.#typed];
    const isEdited = text !== this.#original;
    const isTyped = isEdited && (gesture === "typing" || indexIn(before, this.step) >= 0);
    const rest = before.filter((draft) => draft.text !== this.text && !(isTyped && draft.text === text));
    const typed = isTyped ? [step, ...rest].slice(0, MOST_TYPED) : rest;
    this.#save({ ...this.#then(step, gesture), typed, isRestored: this.state.isRestored && isEdited });
  }

  #goTo(at: number): void {
    this.#gesture = undefined;
    this.#save({ at });
  }

  #stepOf(text: string, from?: Step): Step {
    return { text, file: this.file && text.includes(this.file) ? this.file : from?.file };
  }

  /** The steps with `step` as the last. */
  #then(step: Step, gesture?: Gesture): Pick<Drafts, "steps" | "at"> {
    const isContinued = gesture !== undefined && gesture === this.#gesture;
    const steps = this.state.steps.slice(0, this.state.at + (isContinued ? 0 : 1));
    // A gesture that comes back to where it began leaves no step.
    const isTakenBack = isContinued && steps.at(-1)?.text === step.text;
    this.#gesture = isTakenBack ? undefined : gesture;
    if (!isTakenBack) steps.push(step);
    const size = (): number => steps.reduce((sum, { text }) => sum + text.length, 0);
    while (steps.length > MOST_STEPS || (steps.length > 2 && size() > MOST_CHARACTERS)) steps.shift();
    return { steps, at: steps.length - 1 };
  }

  /** The steps with `step` in place of the current one. */
  #instead(step: Step): Pick<Drafts, "steps" | "at"> {
    const { steps, at } = this.state;
    this.#gesture = undefined;
    return { steps: steps.map((old, index) => (index === at ? step : old)), at };
  }

  /** Read again, since another tab may have added to them. */
  get #typed(): Step[] {
    const { typed, isKept } = this.state;
    return this.#key !== null && isKept ? readDrafts(this.#key, "localStorage", this.#original).typed : typed;
  }

  #save(change: Partial<HistoryState>): void {
    const { steps = this.state.steps, at = this.state.at, typed = this.#typed, isRestored = false } = change;
    let isKept = true;
    this.#isOwn = true;
    if (this.#key !== null) {
      isKept = writeDrafts(this.#key, "localStorage", { steps, at, typed });
      writeDrafts(this.#key, "sessionStorage", { steps, at, typed: [] });
    }
    this.update({ steps, at, typed, isRestored, isKept });
  }
}

function indexIn(steps: Step[], { text }: Step): number {
  return steps.findIndex((step) => step.text === text);
}
