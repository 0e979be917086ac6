// What a worker does with its WebAssembly, whichever build that is: it loads files and passes calls on.

import { type Endpoint, expose, wrap } from "comlink";
import type * as Wasm from "../generated/cpu/foldlab";
import { type Courier, foldLists, SLICE } from "./slices";

/** The course build has other questions, and does not train. */
interface Build {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  Lab: new () => Pick<Wasm.Lab, "setFile">;
  openDevice?: typeof Wasm.openDevice;
}

/** A file for the engine. The same `version` means the same bytes. */
export interface Supply extends Wasm.FileName {
  version: number;
  bytes: Blob;
}

/** Hands out a run's tasks, and hears how they go. */
export interface Foreman {
  /** Takes back what is left of the last task, if anything. */
  next(rest: Wasm.Task | null): Wasm.Task | undefined;
  hear(event: Wasm.Event): void;
}

export type Question = Exclude<keyof Wasm.Lab, "free" | "setFile" | "addImages" | "begin" | symbol>;

export class LabWorker {
  readonly #build: Build;
  #lab!: Wasm.Lab;
  #device: Promise<Wasm.OpenDevice> | undefined;
  #held: Supply[] = [];
  /** Reading a file takes turns of the event loop, in which another call must not swap it. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(build: Build) {
    this.#build = build;
  }

  async start(module: WebAssembly.Module): Promise<void> {
    await this.#build.default({ module_or_path: module });
    this.#lab = new this.#build.Lab() as Wasm.Lab;
  }

  /** `supplies` are the only files that the question sees. Null leaves them as they are. */
  ask(question: string, supplies: Supply[] | null, parameters: unknown[]): Promise<unknown> {
    const answer = this.#queue.then(async () => {
      if (supplies) await this.#hold(supplies);
      return Reflect.apply(this.#lab[question as Question], this.#lab, parameters);
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  async train(
    text: string,
    files: Supply[],
    images: Supply[],
    draws: boolean,
    toForeman: MessagePort,
  ): Promise<void> {
    const foreman = wrap<Foreman>(toForeman);
    if (!this.#build.openDevice) throw new TypeError("This build does not train.");
    this.#device ??= this.#build.openDevice();
    const [device] = await Promise.all([this.#device, this.#hold(files)]);
    for (const part of images) this.#lab.addImages(await bytesOf(part), images.length);
    const training = this.#lab.begin(text, device, draws);
    try {
      // Events and `next` share a channel, so every event has been heard by the time this ends.
      let task = await foreman.next(null);
      while (task) task = await foreman.next(await training.run(task, (event) => void foreman.hear(event)));
    } finally {
      training.free();
      toForeman.close();
    }
  }

  /** Gives the report with its lists of folds empty: those go by the courier. */
  async reportInSlices(
    files: Supply[],
    text: string,
    device: Wasm.Device,
    draws: boolean,
    toCourier: MessagePort,
  ): Promise<Wasm.Report> {
    const courier = wrap<Courier>(toCourier);
    try {
      const outcomes: Wasm.Outcome[] = [];
      for (
        let slice = await courier.outcomes(0);
        slice.length > 0;
        slice = await courier.outcomes(outcomes.length)
      )
        outcomes.push(...slice);
      const report = (await this.ask("report", files, [text, outcomes, device, draws])) as Wasm.Report;
      for (const [list, folds] of foldLists(report).entries()) {
        while (folds.length > 0) await courier.deliver(list, folds.splice(0, SLICE));
      }
      return report;
    } finally {
      toCourier.close();
    }
  }

  async #hold(supplies: Supply[]): Promise<void> {
    const isIn = (list: Supply[], { version }: Supply): boolean =>
      list.some((one) => one.version === version);
    for (const old of this.#held)
      if (!isIn(supplies, old)) this.#lab.setFile(old.name, old.sheet, undefined, old.encoding);
    this.#held = this.#held.filter((old) => isIn(supplies, old));
    for (const supply of supplies.filter((one) => !isIn(this.#held, one))) {
      this.#lab.setFile(supply.name, supply.sheet, await bytesOf(supply), supply.encoding);
      this.#held.push(supply);
    }
  }
}

async function bytesOf({ bytes }: Supply): Promise<Uint8Array> {
  return new Uint8Array(await bytes.arrayBuffer());
}

export function serveLab(build: Build, endpoint?: Endpoint): void {
  expose(new LabWorker(build), endpoint);
}
