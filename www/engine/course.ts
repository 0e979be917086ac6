// The course build: lessons, questions and the classroom. Its worker is started when it is first asked something.
//
// Rust never waits. An answer that needed a table or a training is thrown away, and the question is put again
// once those jobs are done. Training goes to the ordinary workers, and always to the CPU.

import type { Lab, Outcome, RunRequest } from "../generated/course/foldlab";
import type { InputFile } from "../worker/lab";
import { LeftOut } from "./fault";
import { LabClient } from "./lab-client";
import { Run, type Services } from "./run";
import { type Files, SettingsError } from "./types";

type CourseMethod = Exclude<keyof Lab, "free" | "setFile" | "takeWanted" | "learn" | "forget" | symbol>;

export interface Course {
  /** Calls a method of the course build's `Lab`. A mistake in a lesson rejects with a `SettingsError`. */
  ask<M extends CourseMethod>(method: M, ...parameters: Parameters<Lab[M]>): Promise<ReturnType<Lab[M]>>;
}

interface CourseOptions {
  files: Files;
  signal?: AbortSignal;
}

export class CourseClient {
  readonly #services: Services;
  #worker: LabClient | undefined;
  /** The files that the worker's knowledge rests on. */
  #files: Files = {};
  #queue: Promise<unknown> = Promise.resolve();

  constructor(services: Services) {
    this.#services = services;
  }

  reading(files: Files, signal?: AbortSignal): Course {
    return {
      ask: (method, ...parameters) => {
        const answer = this.#queue.then(() => this.#answer({ files, signal }, method, parameters));
        this.#queue = answer.catch(() => {});
        return answer as never;
      },
    };
  }

  async #answer(options: CourseOptions, method: CourseMethod, parameters: unknown[]): Promise<unknown> {
    const { files, signal } = options;
    const { host, assets, resolver } = this.#services;
    if (!this.#worker?.isAlive) this.#worker = new LabClient(host, "course", assets.module("course"));
    const client = this.#worker;
    const call = <M extends keyof Lab & string>(
      name: M,
      given: unknown[] = [],
      held: InputFile[] | null = null,
    ) => client.call((worker) => worker.ask(name, held, given) as Promise<ReturnType<Lab[M]>>);

    if (!areSame(files, this.#files)) await call("forget");
    this.#files = { ...files };
    for (;;) {
      signal?.throwIfAborted();
      const answer = call(method, parameters);
      await answer.catch(() => {});
      const wanted = await call("takeWanted");
      if (wanted.jobs.length === 0) return answer;
      const held = await resolver.find(wanted.files, files);
      await call("learn", [await this.#runJobs(wanted.jobs, options)], held);
    }
  }

  async #runJobs(jobs: RunRequest[], options: CourseOptions): Promise<[RunRequest, Outcome[]][]> {
    const done: [RunRequest, Outcome[]][] = [];
    const work = async (): Promise<void> => {
      for (let job = jobs.pop(); job; job = jobs.pop()) {
        done.push([job, job.trains ? await this.#train(job.settings, options) : []]);
      }
    };
    await Promise.all(Array.from({ length: Math.min(this.#services.host.cores, 4) }, work));
    return done;
  }

  async #train(settings: string, options: CourseOptions): Promise<Outcome[]> {
    const { editorWorker } = this.#services.workers;
    const onCpu = await editorWorker.ask("withSetting", null, settings, "device", '"cpu"');
    try {
      return (await new Run(this.#services, onCpu, options).finish()).outcomes;
    } catch (error) {
      // The course build meets the same mistake, and knows where it stands in the lesson.
      if (error instanceof SettingsError && !(error instanceof LeftOut)) return [];
      throw error;
    }
  }
}

function areSame(one: Files, other: Files): boolean {
  return Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}
