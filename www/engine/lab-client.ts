// A worker that runs one of the WebAssembly builds.

import type { Lab } from "../generated/cpu/foldlab";
import type { InputFile, LabWorker, Method } from "../worker/lab";
import type { LabBuild } from "./builds";
import { Client } from "./client";
import { crashed } from "./fault";
import type { Host } from "./host";
import { SettingsError } from "./types";

export class LabClient extends Client<LabWorker> {
  readonly build: LabBuild;

  constructor(host: Host, build: LabBuild, module: Promise<WebAssembly.Module>) {
    super({
      start: (onFailure) => host.startThread(build, onFailure),
      prepare: async (remote) =>
        remote.start(await module).catch((cause: unknown) => Promise.reject(crashed(cause))),
      asUserError: (thrown) => (Array.isArray(thrown) ? new SettingsError(thrown) : null),
    });
    this.build = build;
    module.catch((error: unknown) => this.stop(error));
  }

  ask<M extends Method>(
    method: M,
    inputs: InputFile[] | null,
    ...parameters: Parameters<Lab[M]>
  ): Promise<ReturnType<Lab[M]>> {
    return this.call((worker) => worker.ask(method, inputs, parameters) as Promise<ReturnType<Lab[M]>>);
  }
}
