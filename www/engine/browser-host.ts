// Workers are classic scripts made from blobs, the one kind that starts from any origin.

import type * as decode from "../files/decode";
import { Decoder } from "../files/decoder";
import type { Gpu } from "../generated/cpu/foldlab";
import CpuWorker from "../worker/cpu?worker&inline";
import { LOCKED } from "../worker/vitals";
import { Assets } from "./assets";
import { Client } from "./client";
import { fromNetwork } from "./download";
import { unsupported } from "./fault";
import type { Host, Thread } from "./host";
import { lazy } from "./lazy";
import { pageFile } from "./page-files";

const SCRIPTS = {
  cpu: async () => ({ default: CpuWorker }),
  webgpu: lazy("the GPU engine", () => import("../worker/gpu?worker&inline")),
  course: lazy("the course engine", () => import("../worker/course?worker&inline")),
  files: lazy("the file reader", () => import("../worker/decoder?worker&inline")),
};

async function startThread(kind: keyof typeof SCRIPTS, onFailure: (cause: unknown) => void): Promise<Thread> {
  const { default: Script } = await SCRIPTS[kind]();
  const name = `foldlab ${kind} ${Math.random().toString(36).slice(2)}`;
  const worker = new Script({ name });
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    // A worker that never started has no message.
    onFailure(event.message ? new Error(event.message) : unsupported("the engine", event));
  });
  worker.addEventListener("message", ({ data }) => {
    const hearEnd = (): void => onFailure(new Error("A worker has ended."));
    if (data === LOCKED) navigator.locks.request(name, hearEnd).catch(() => {});
  });
  return { endpoint: worker, stop: () => worker.terminate() };
}

let reader: Client<typeof decode> | undefined;

function readerOfFiles(): Client<typeof decode> {
  if (reader?.isAlive) return reader;
  reader = new Client<typeof decode>({
    start: (onFailure) => startThread("files", onFailure),
    // Its own messages are plain errors. A RangeError, say, is memory that ran out.
    refusal: (thrown) => (thrown instanceof Error && thrown.name === "Error" ? thrown : null),
  });
  return reader;
}

export const browserHost: Host = {
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,
  startThread,
  fetch: fromNetwork,
  pageFile,

  async findGpu(): Promise<Gpu> {
    // Burn asks for the same kind of adapter.
    const adapter = await navigator.gpu
      ?.requestAdapter({ powerPreference: "high-performance" })
      .catch(() => null);
    if (!adapter) return { state: "absent" };
    // The first browsers with WebGPU do not describe their adapter.
    const info: Partial<GPUAdapterInfo> = adapter.info ?? {};
    const { vendor = "", architecture = "", description, isFallbackAdapter } = info;
    const name = description || `${vendor} ${architecture}`.trim() || "GPU";
    return { state: isFallbackAdapter || /swiftshader|llvmpipe/i.test(name) ? "software" : "hardware", name };
  },

  decoder: async () => decoder,
};

const assets = new Assets(browserHost);
const decoder = new Decoder(
  (action) => readerOfFiles().call(action),
  () => assets.module("decoder"),
);
