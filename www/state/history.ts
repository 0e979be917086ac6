// An editor's text and the texts before it, for Undo and Redo. Knows nothing of what they mean.
//
// A tab keeps its own steps in sessionStorage, so a reload shows what was on the screen. localStorage has the steps
// of the tab that wrote last, for the next visit, and the texts that were typed in any tab.

import {
  type Drafts,
  type FileRef,
  isChangeOf,
  readDrafts,
  type Step,
  without,
  writeDrafts,
} from "./kept-drafts";
import { askToPersist } from "./storage";
import { Store } from "./store";

const MOST_STEPS = 50;
const MOST_TYPED = 20;
/** Every keystroke writes all the steps, and a site has about 5 million characters of storage. */
const MOST_CHARACTERS = 200_000;

/** Changes in a row that are of one gesture make one step. */
export type Gesture = "typing" | "sliding";

interface State extends Drafts {
  /** Whether the text is from an earlier visit. */
  isRestored: boolean;
  /** False where storage is blocked or full. */
  isKept: boolean;
}

export class DraftHistory extends Store<State> {
  #key: string | null = null;
  #original: string;
  #gesture?: Gesture;
  /** The reader's open file. A new text that names it is marked as written for it. */
  file?: FileRef;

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

  get canUndo(): boolean {
    return this.state.at > 0;
  }

  get canRedo(): boolean {
    return this.state.at < this.state.steps.length - 1;
  }

  get isAttached(): boolean {
    return this.#key !== null;
  }

  /** The typed texts that Undo and Redo do not reach, in such an order that always taking the first visits all. */
  get others(): Step[] {
    const { steps, typed } = this.state;
    const at = indexIn(typed, this.step);
    const inTurn = [...typed.slice(at + 1), ...typed.slice(0, at + 1)];
    return inTurn.filter((draft) => indexIn(steps, draft) < 0);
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
    this.update({ steps, at, typed: shared.typed, isRestored: steps[at]?.text !== this.#original });
  }

  /** Another tab wrote. */
  hear(event: StorageEvent): void {
    if (this.#key !== null && isChangeOf(this.#key, event)) this.update({ typed: this.#typed });
  }

  /** The reader typed. */
  edit(text: string): void {
    const continued = this.#gesture === "typing" ? this.step : null;
    const step = this.#stepOf(text, this.step);
    const { steps, at } = this.#then(step, "typing");
    const isDraft = steps[at] === step && text !== this.#original;
    const rest = this.#typed.filter(
      (draft) => draft.text !== continued?.text && !(isDraft && draft.text === text),
    );
    const typed = isDraft ? [step, ...rest].slice(0, MOST_TYPED) : rest;
    this.#save({ steps, at, typed, isRestored: this.state.isRestored && text !== this.#original });
    if (this.isAttached) askToPersist();
  }

  /** A rewrite of the current text, such as a fix. */
  replace(text: string, gesture?: Gesture): void {
    if (text !== this.text) this.#save(this.#then(this.#stepOf(text, this.step), gesture));
  }

  /** A text that owes nothing to the current one, such as an example, or one that was written for `file`. */
  load(text: string, file?: FileRef): void {
    const step = file ? { text, file } : this.#stepOf(text);
    // With the same text, Undo has nothing to show but an earlier file.
    if (text !== this.text || (this.step.file && file && file.id !== this.step.file.id))
      this.#save(this.#then(step));
    else if (file) this.#save(this.#instead(step));
  }

  /** Shows, in this tab alone, a text that was not made here. A typed text that it displaces joins `others`. */
  switchTo(text: string, file?: FileRef): void {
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

  #goTo(at: number): void {
    this.#gesture = undefined;
    this.#save({ at });
  }

  #stepOf(text: string, from?: Step): Step {
    return { text, file: this.file && text.includes(this.file.name) ? this.file : from?.file };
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

  /** Read afresh, since another tab may have added to them. */
  get #typed(): Step[] {
    const { typed, isKept } = this.state;
    return this.#key !== null && isKept ? readDrafts(this.#key, "localStorage", this.#original).typed : typed;
  }

  #save(change: Partial<State>): void {
    const { steps = this.state.steps, at = this.state.at, typed = this.#typed, isRestored = false } = change;
    let isKept = true;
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
