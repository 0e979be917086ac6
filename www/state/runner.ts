// One run at a time, and the last result. Knows nothing of the DOM.

import { type Progress, type Report, run } from "../engine";
import type { Draft, RunInput } from "./draft";
import { Store } from "./store";

/** Milliseconds between redraws of a run in progress. A run shorter than this goes straight to its result. */
const PROGRESS_INTERVAL = 200;

export interface Result {
  source: RunInput;
  report: Report;
}

interface RunnerState {
  status: "idle" | "running" | "finished" | "stopped" | "failed";
  progress: Progress | null;
  /** Outlives mistakes and stopped runs. */
  result: Result | null;
}

export class Runner extends Store<RunnerState> {
  readonly #draft: Draft;
  #current: AbortController | null = null;
  /** Null while a run waits for its text. */
  #running: RunInput | null = null;

  constructor(draft: Draft) {
    super({ status: "idle", progress: null, result: null });
    this.#draft = draft;
    // A score of one table is never shown beneath another.
    draft.subscribe(() => {
      const isOfOtherFiles = (source?: RunInput | null): boolean =>
        Boolean(source) && source?.files !== draft.state.source.files;
      if (isOfOtherFiles(this.#running)) this.stop();
      if (isOfOtherFiles(this.state.result?.source)) this.update({ result: null });
    });
  }

  /** Runs the draft in place of any run in progress, waiting first for text that is on its way. */
  async run(): Promise<Report> {
    this.#current?.abort();
    this.#current = new AbortController();
    this.#running = null;
    const { signal } = this.#current;
    this.update({ status: "running", progress: null });
    const hadFailed = this.#draft.state.problems !== null;
    this.#draft.retry();
    while (this.#draft.pending) await this.#draft.pending;
    signal.throwIfAborted();

    const { source } = this.#draft.state;
    this.#running = source;
    let latest: Progress | null = null;
    const onProgress = (progress: Progress): void => {
      latest = progress;
    };
    const ticker = setInterval(() => {
      if (!signal.aborted && latest !== this.state.progress) this.update({ progress: latest });
    }, PROGRESS_INTERVAL);

    try {
      const report = await run(source.text, { files: source.files, signal, onProgress, pictures: true });
      signal.throwIfAborted();
      this.update({ status: "finished", progress: null, result: { source, report } });
      // Whatever failed in an earlier attempt, such as a lost connection, works now.
      if (hadFailed || this.#draft.state.problems) void this.#draft.check();
      return report;
    } catch (error) {
      signal.throwIfAborted();
      this.update({ status: "failed", progress: null });
      this.#draft.showError(source, error);
      throw error;
    } finally {
      clearInterval(ticker);
    }
  }

  stop(): void {
    if (this.state.status !== "running") return;
    this.#current?.abort();
    this.update({ status: "stopped", progress: null });
    if (!this.#draft.state.preview) void this.#draft.check();
  }
}
