// One worker, the desk, answers the editor and writes reports. Others are hired to train, so the desk stays free.

import type { Assets } from "./assets";
import type { Build, Host } from "./host";
import { LabThread } from "./lab-thread";

/** WebAssembly never gives memory back, so a trainer that nobody wants again is dismissed. */
const IDLE_MILLISECONDS = 60_000;

export class Workers {
  readonly #host: Host;
  readonly #assets: Assets;
  readonly #idle = new Map<LabThread, ReturnType<typeof setTimeout>>();
  #desk: LabThread | undefined;
  #spare: LabThread | undefined;

  constructor(host: Host, assets: Assets) {
    this.#host = host;
    this.#assets = assets;
  }

  get desk(): LabThread {
    if (!this.#desk?.isAlive) this.#desk = this.#start("cpu");
    return this.#desk;
  }

  /** Starts a trainer while the reader is still reading, unless one is at hand. */
  warmUp(): void {
    if (!this.#rested("cpu") && !this.#spare?.isAlive) this.#spare = this.#start("cpu");
  }

  hire(kind: Build): LabThread {
    const spare = this.#spare;
    if (kind === "cpu" && spare?.isAlive) {
      this.#spare = undefined;
      return spare;
    }
    const rested = this.#rested(kind);
    if (!rested) return this.#start(kind);
    clearTimeout(this.#idle.get(rested));
    this.#idle.delete(rested);
    return rested;
  }

  release(worker: LabThread): void {
    const dismissal = setTimeout(() => {
      this.#idle.delete(worker);
      worker.stop();
    }, IDLE_MILLISECONDS);
    // Only Node's timers have this, and only there does a timer keep a process alive.
    dismissal.unref?.();
    this.#idle.set(worker, dismissal);
  }

  /** All but those that are hired. */
  dismiss(): void {
    for (const worker of [this.#desk, this.#spare, ...this.#idle.keys()]) worker?.retire();
  }

  #rested(kind: Build): LabThread | undefined {
    return [...this.#idle.keys()].find((worker) => worker.kind === kind && worker.isAlive);
  }

  #start(kind: Build): LabThread {
    return new LabThread(this.#host, kind, this.#assets.module(kind));
  }
}
