// A worker, as its caller sees it. Once it has failed, it is never used again.

import { type Remote, releaseProxy, wrap } from "comlink";
import { crashed } from "./fault";
import type { Thread } from "./host";

export interface ClientOptions<Api> {
  start(onFailure: (cause: unknown) => void): Promise<Thread>;
  /** Runs before any call. If it rejects, so does every call, with the same reason. */
  prepare?(remote: Remote<Api>): Promise<void>;
  /** The error to reject with, if the input was at fault. After any other error, the worker's memory cannot be trusted. */
  asUserError(thrown: unknown): Error | null;
}

export class Client<Api> {
  readonly #started: Promise<{ thread: Thread; remote: Remote<Api> }>;
  readonly #worker: Promise<{ remote: Remote<Api> }>;
  readonly #asUserError: ClientOptions<Api>["asUserError"];
  readonly #waiting = new Set<(reason: unknown) => void>();
  #ended: { reason: unknown } | null = null;
  #isStopping = false;

  constructor({ start, prepare, asUserError }: ClientOptions<Api>) {
    this.#asUserError = asUserError;
    this.#started = start((cause) => this.stop(crashed(cause))).then((thread) => ({
      thread,
      remote: wrap<Api>(thread.endpoint),
    }));
    this.#worker = this.#started.then(async ({ thread, remote }) => {
      await prepare?.(remote);
      thread.setBusy?.(this.#waiting.size > 0);
      return { remote };
    });
    this.#worker.catch((error: unknown) => this.stop(error));
  }

  get isAlive(): boolean {
    return !this.#ended && !this.#isStopping;
  }

  call<T>(action: (worker: Remote<Api>) => Promise<T>): Promise<T> {
    if (this.#ended) return Promise.reject(this.#ended.reason);
    return new Promise<T>((resolve, reject) => {
      this.#waiting.add(reject);
      this.#showBusy();
      this.#worker
        .then(({ remote }) => action(remote))
        .then(resolve, (thrown: unknown) => {
          const error = this.#asUserError(thrown);
          if (error) reject(error);
          else this.stop(crashed(thrown));
        })
        .finally(() => {
          this.#waiting.delete(reject);
          this.#showBusy();
          if (this.#isStopping) this.stopWhenIdle();
        });
    });
  }

  /** Ends the worker once it has answered the calls that wait on it. */
  stopWhenIdle(): void {
    this.#isStopping = true;
    if (this.#waiting.size === 0) this.stop();
  }

  /** Ends the worker in mid-step, and rejects every call that waits on it. */
  stop(reason?: unknown): void {
    if (this.#ended) return;
    this.#ended = { reason };
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
    this.#started.then(({ thread, remote }) => {
      // Comlink holds a worker until its proxy is collected, and the worker's listeners hold that proxy.
      remote[releaseProxy]();
      thread.stop();
    }, ignore);
  }

  #showBusy(): void {
    this.#started.then(({ thread }) => thread.setBusy?.(this.#waiting.size > 0), ignore);
  }
}

/** A thread that failed to start has already rejected its calls. */
function ignore(): void {}
