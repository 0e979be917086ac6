// A worker that runs the WebAssembly, as its caller sees it. Once it has failed, it is never used again.

import { type Remote, wrap } from "comlink";
import type { Lab } from "../generated/cpu/foldlab";
import type { LabWorker, Question, Supply } from "../worker/lab";
import type { Build, Host, Thread } from "./host";
import { SettingsError } from "./types";

export class LabThread {
  readonly kind: Build;
  readonly #thread: Promise<Thread>;
  readonly #worker: Promise<{ remote: Remote<LabWorker> }>;
  readonly #waiting = new Set<(reason: unknown) => void>();
  #ended: { reason: unknown } | null = null;

  constructor(host: Host, kind: Build, module: Promise<WebAssembly.Module>) {
    this.kind = kind;
    this.#thread = host.startThread(kind, (error) => this.stop(crashed(error)));
    this.#worker = Promise.all([this.#thread, module]).then(async ([thread, compiled]) => {
      const remote = wrap<LabWorker>(thread.endpoint);
      await remote.start(compiled);
      thread.setBusy?.(this.#waiting.size > 0);
      return { remote };
    });
    this.#worker.catch((error: unknown) => this.stop(error));
  }

  get isAlive(): boolean {
    return !this.#ended;
  }

  ask<Q extends Question>(
    question: Q,
    supplies: Supply[] | null,
    ...parameters: Parameters<Lab[Q]>
  ): Promise<ReturnType<Lab[Q]>> {
    return this.call((worker) => worker.ask(question, supplies, parameters) as Promise<ReturnType<Lab[Q]>>);
  }

  call<T>(action: (worker: Remote<LabWorker>) => Promise<T>): Promise<T> {
    if (this.#ended) return Promise.reject(this.#ended.reason);
    return new Promise<T>((resolve, reject) => {
      this.#waiting.add(reject);
      this.#showBusy();
      this.#worker
        .then(({ remote }) => action(remote))
        .then(resolve, (error: unknown) =>
          // After anything but a mistake in the settings, the WebAssembly's memory cannot be trusted.
          Array.isArray(error) ? reject(new SettingsError(error)) : this.stop(crashed(error)),
        )
        .finally(() => {
          this.#waiting.delete(reject);
          this.#showBusy();
        });
    });
  }

  /** Ends the worker in mid-step, and rejects every call that waits on it. */
  stop(reason?: unknown): void {
    this.#ended ??= { reason };
    for (const reject of this.#waiting) reject(this.#ended.reason);
    this.#waiting.clear();
    this.#thread.then((thread) => thread.stop(), ignore);
  }

  #showBusy(): void {
    this.#thread.then((thread) => thread.setBusy?.(this.#waiting.size > 0), ignore);
  }
}

function crashed(cause: unknown): Error {
  return new Error(
    "The engine stopped unexpectedly, perhaps for want of memory. Run again, or try a smaller job.",
    { cause },
  );
}

/** A thread that failed to start has already rejected its calls. */
function ignore(): void {}
