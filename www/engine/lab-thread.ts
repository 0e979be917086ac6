// A worker that runs one of the WebAssembly builds.

import type { Lab } from "../generated/cpu/foldlab";
import type { LabWorker, Question, Supply } from "../worker/lab";
import { Client } from "./client";
import { crashed } from "./fault";
import type { Build, Host } from "./host";
import { SettingsError } from "./types";

export class LabThread extends Client<LabWorker> {
  readonly kind: Build;

  constructor(host: Host, kind: Build, module: Promise<WebAssembly.Module>) {
    super({
      start: (onFailure) => host.startThread(kind, onFailure),
      prepare: async (remote) =>
        remote.start(await module).catch((cause: unknown) => Promise.reject(crashed(cause))),
      refusal: (thrown) => (Array.isArray(thrown) ? new SettingsError(thrown) : null),
    });
    this.kind = kind;
    module.catch((error: unknown) => this.stop(error));
  }

  ask<Q extends Question>(
    question: Q,
    supplies: Supply[] | null,
    ...parameters: Parameters<Lab[Q]>
  ): Promise<ReturnType<Lab[Q]>> {
    return this.call((worker) => worker.ask(question, supplies, parameters) as Promise<ReturnType<Lab[Q]>>);
  }
}
