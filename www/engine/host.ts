// All that differs between a browser and Node.

import type { Endpoint } from "comlink";
import type { Decoder } from "../files/decoder";
import type { DeviceKind, Gpu } from "../generated/cpu/foldlab";
import type { Fetch } from "./download";

/** One of the WebAssembly builds. */
export type Build = DeviceKind | "course";

export interface Host {
  cores: number;
  startThread(kind: Build, onFailure: (cause: unknown) => void): Promise<Thread>;
  fetch: Fetch;
  /** A table that was published with the page. */
  pageFile?(name: string): Promise<Blob> | undefined;
  findGpu(): Promise<Gpu>;
  decoder(): Promise<Decoder>;
}

export interface Thread {
  endpoint: Endpoint;
  /** An idle thread must not keep a Node process alive. */
  setBusy?(busy: boolean): void;
  stop(): void;
}
