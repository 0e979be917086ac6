// One run, from the text to the report. Rust decides everything; this fetches, hires and waits.

import { expose, transfer } from "comlink";
import type { Device, Fold, Gpu, Needs, Outcome, Placement, Report } from "../generated/cpu/foldlab";
import type { Foreman, Supply } from "../worker/lab";
import { type Courier, foldLists, SLICE } from "../worker/slices";
import type { Assets } from "./assets";
import type { Host } from "./host";
import type { Supplies } from "./supplies";
import { Tracker } from "./tracker";
import { type RunOptions, SettingsError } from "./types";
import type { Workers } from "./workers";

export interface Parts {
  host: Host;
  assets: Assets;
  supplies: Supplies;
  workers: Workers;
}

/** A report, and what its downloads are made from. */
export interface Finished {
  report: Report;
  text: string;
  files: Supply[];
  outcomes: Outcome[];
}

const TOO_SLOW = Symbol("out of patience");

export class Run {
  readonly #parts: Parts;
  readonly #text: string;
  readonly #options: RunOptions;
  readonly #tracker: Tracker;

  constructor(parts: Parts, text: string, options: RunOptions) {
    this.#parts = parts;
    this.#text = text;
    this.#options = options;
    this.#tracker = new Tracker(options);
  }

  /** Rejects the moment that the signal aborts, whatever the run is waiting for. */
  finish(): Promise<Finished> {
    const { signal } = this.#options;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#run()
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  async #run(): Promise<Finished> {
    const [{ supplies, workers }, text, began] = [this.#parts, this.#text, performance.now()];
    const needs = await workers.desk.ask("needs", null, text);
    const files = await supplies.find(needs.files, this.#options.files, this.#tracker);
    let placement = await this.#place(files, { state: "unasked" });
    try {
      await this.#train(placement, files, needs);
    } catch (error) {
      this.#options.signal?.throwIfAborted();
      if (placement.device.kind === "cpu" || error instanceof SettingsError) throw error;
      // The whole run starts again, so that its scores all come from one device.
      if (error !== TOO_SLOW) console.warn("foldlab: WebGPU failed.", error);
      placement = await this.#place(files, { state: error === TOO_SLOW ? "slow" : "failed" });
      await this.#train(placement, files, needs);
    }
    const { outcomes } = this.#tracker;
    const report = await this.#report(files, outcomes, placement.device);
    report.seconds = (performance.now() - began) / 1000;
    return { report, text, files, outcomes };
  }

  async #place(files: Supply[], gpu: Gpu): Promise<Placement> {
    const { host, workers } = this.#parts;
    this.#options.signal?.throwIfAborted();
    const placement = await workers.desk.ask("place", files, this.#text, gpu, host.cores);
    return placement ?? this.#place(files, await host.findGpu());
  }

  async #train(
    { device, tasks, workers: count, patience }: Placement,
    files: Supply[],
    needs: Needs,
  ): Promise<void> {
    if (tasks.length === 0) return;
    const [{ assets, supplies, workers }, tracker, { signal }] = [this.#parts, this.#tracker, this.#options];
    const [images] = await Promise.all([
      supplies.find(needs.images, {}, tracker),
      assets.module(device.kind, tracker),
    ]);
    signal?.throwIfAborted();
    tracker.start(device);
    const crew = Array.from({ length: count }, () => workers.hire(device.kind));
    const stop = (): void => {
      for (const worker of crew) worker.stop(signal?.reason);
    };
    signal?.addEventListener("abort", stop);
    try {
      signal?.throwIfAborted();
      const shifts = crew.map((worker) => {
        const foreman: Foreman = {
          next: (rest) => {
            if (rest) tasks.push(rest);
            return tasks.shift();
          },
          hear: (event) => {
            if (worker.isAlive) tracker.hear(event);
            if (patience !== null && (tracker.secondsLeft ?? 0) > patience) worker.stop(TOO_SLOW);
          },
        };
        return serving(foreman, (port) =>
          worker.call((remote) => remote.train(this.#text, files, images, this.#draws, port)),
        );
      });
      await Promise.all(shifts);
      for (const worker of crew) workers.release(worker);
    } catch (error) {
      stop();
      throw error;
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  async #report(files: Supply[], outcomes: Outcome[], device: Device): Promise<Report> {
    const [{ desk }, text, draws] = [this.#parts.workers, this.#text, this.#draws];
    if (outcomes.length <= SLICE) return desk.ask("report", files, text, outcomes, device, draws);
    const delivered = new Map<number, Fold[]>();
    const courier: Courier = {
      outcomes: (from) => outcomes.slice(from, from + SLICE),
      deliver: (list, folds) => void delivered.set(list, (delivered.get(list) ?? []).concat(folds)),
    };
    const report = await serving(courier, (port) =>
      desk.call((remote) => remote.reportInSlices(files, text, device, draws, port)),
    );
    for (const [list, folds] of foldLists(report).entries())
      for (const fold of delivered.get(list) ?? []) folds.push(fold);
    return report;
  }

  get #draws(): boolean {
    return this.#options.pictures ?? false;
  }
}

/** Lets a worker call `helper` while `work` lasts. Comlink's `proxy` would leave its port open if the worker is stopped. */
function serving<T>(helper: object, work: (port: MessagePort) => Promise<T>): Promise<T> {
  const { port1, port2 } = new MessageChannel();
  expose(helper, port1);
  return work(transfer(port2, [port2])).finally(() => port1.close());
}
