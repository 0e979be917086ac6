// The course build: lessons, questions and the classroom. Its worker is started when it is first asked something.
//
// Rust never waits. An answer that needed a table or a training is thrown away, and the question is put again
// once those jobs are done. Training goes to the ordinary workers, and always to the CPU.

import type { RunRequest, Lab, Outcome } from "../generated/course/foldlab";
import type { Supply } from "../worker/lab";
import { LabThread } from "./lab-thread";
import { type Parts, Run } from "./run";
import { type Files, SettingsError } from "./types";

type Method = Exclude<keyof Lab, "free" | "setFile" | "takeWanted" | "learn" | "forget" | symbol>;

export interface Course {
  /** Calls a method of the course build's `Lab`. A mistake in a lesson rejects with a `SettingsError`. */
  ask<M extends Method>(method: M, ...parameters: Parameters<Lab[M]>): Promise<ReturnType<Lab[M]>>;
}

interface Options {
  files: Files;
  signal?: AbortSignal;
}

export class CourseDesk {
  readonly #parts: Parts;
  #thread: LabThread | undefined;
  /** The files that the worker's knowledge rests on. */
  #files: Files = {};
  #queue: Promise<unknown> = Promise.resolve();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  reading(files: Files, signal?: AbortSignal): Course {
    return {
      ask: (method, ...parameters) => {
        const answer = this.#queue.then(() => this.#settle({ files, signal }, method, parameters));
        this.#queue = answer.catch(() => {});
        return answer as never;
      },
    };
  }

  async #settle(options: Options, method: Method, parameters: unknown[]): Promise<unknown> {
    const { files, signal } = options;
    const { host, assets, supplies } = this.#parts;
    if (!this.#thread?.isAlive) this.#thread = new LabThread(host, "course", assets.module("course"));
    const thread = this.#thread;
    const call = <M extends keyof Lab & string>(
      name: M,
      given: unknown[] = [],
      held: Supply[] | null = null,
    ) => thread.call((worker) => worker.ask(name, held, given) as Promise<ReturnType<Lab[M]>>);

    if (!areSame(files, this.#files)) await call("forget");
    this.#files = { ...files };
    for (;;) {
      signal?.throwIfAborted();
      const answer = call(method, parameters);
      await answer.catch(() => {});
      const wanted = await call("takeWanted");
      if (wanted.jobs.length === 0) return answer;
      const held = await supplies.find(wanted.files, files);
      await call("learn", [await this.#do(wanted.jobs, options)], held);
    }
  }

  async #do(jobs: RunRequest[], options: Options): Promise<[RunRequest, Outcome[]][]> {
    const done: [RunRequest, Outcome[]][] = [];
    const shift = async (): Promise<void> => {
      for (let job = jobs.pop(); job; job = jobs.pop()) {
        done.push([job, job.trains ? await this.#train(job.settings, options) : []]);
      }
    };
    await Promise.all(Array.from({ length: Math.min(this.#parts.host.cores, 4) }, shift));
    return done;
  }

  async #train(settings: string, options: Options): Promise<Outcome[]> {
    const { desk } = this.#parts.workers;
    const onCpu = await desk.ask("withSetting", null, settings, "device", '"cpu"');
    try {
      return (await new Run(this.#parts, onCpu, options).finish()).outcomes;
    } catch (error) {
      // The course build meets the same mistake, and knows where it stands in the lesson.
      if (error instanceof SettingsError) return [];
      throw error;
    }
  }
}

function areSame(one: Files, other: Files): boolean {
  return Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}
