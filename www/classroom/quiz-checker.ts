// What the engine makes of the teacher's text: first a preview, and then, more slowly, the mistakes that its runs find.

import { Fault } from "../engine/fault";
import { engine, type Problem, type Rendered } from "../questions/engine";
import { diagnosticsOf } from "../state/errors";
import { Store } from "../state/store";

/** Half-typed text is usually wrong, so reading waits for a pause this long, in milliseconds. */
const TYPING_PAUSE = 350;

interface CheckerState {
  /** The last text that could be read, and how it looks. */
  preview: (Rendered & { text: string; seed: number }) | null;
  problems: Problem[];
  /** Why the engine gave no answer, if the text is not the cause. */
  fault: string | null;
  /** `broken` cannot be shown to anyone. A quiz that is `checked` can, whatever its problems. */
  status: "reading" | "broken" | "checking" | "checked";
}

export class QuizChecker extends Store<CheckerState> {
  #asked?: { text: string; seed: number; stop: AbortController };

  constructor() {
    super({ preview: null, problems: [], fault: null, status: "reading" });
  }

  read(text: string, seed: number, { isTyping = false } = {}): void {
    if (this.#asked?.text === text && this.#asked.seed === seed && !this.state.fault) return;
    this.#asked?.stop.abort();
    const stop = new AbortController();
    this.#asked = { text, seed, stop };
    // A typo keeps its last good preview. Another quiz must not be shown with this one's.
    this.update({
      status: "reading",
      fault: null,
      preview: isTyping || text === this.state.preview?.text ? this.state.preview : null,
    });
    setTimeout(() => this.#read(text, seed, stop.signal), isTyping ? TYPING_PAUSE : 0);
  }

  async #read(text: string, seed: number, signal: AbortSignal): Promise<void> {
    const tell = (change: Partial<CheckerState>): void => {
      signal.throwIfAborted();
      this.update(change);
    };
    try {
      signal.throwIfAborted();
      tell({
        preview: { ...(await engine(signal).ask("renderLesson", text, seed)), text, seed },
        problems: [],
        status: "checking",
      });
      tell({ problems: await engine(signal).ask("checkLesson", text), status: "checked" });
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Fault) return this.update({ fault: error.message });
      const problems = diagnosticsOf(error).map(({ span, message }) => ({ line: span?.line ?? 1, message }));
      this.update({ problems, status: "broken" });
    }
  }
}
