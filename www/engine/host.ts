// All that differs between a browser and Node.

import type { Endpoint } from "comlink";
import type * as decoder from "../files/decode";
import type { DeviceKind, Gpu } from "../generated/cpu/foldlab";

export interface Host {
  cores: number;
  startThread(kind: DeviceKind, onFailure: (error: Error) => void): Promise<Thread>;
  fetch(url: string, signal?: AbortSignal): Promise<Response>;
  findGpu(): Promise<Gpu>;
  decoder(): Promise<typeof decoder>;
}

export interface Thread {
  endpoint: Endpoint;
  /** An idle thread must not keep a Node process alive. */
  setBusy?(busy: boolean): void;
  stop(): void;
}
