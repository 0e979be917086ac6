// Workers are classic scripts made from blobs, the one kind that starts from any origin.

import { wrap } from "comlink";
import type * as decode from "../files/decode";
import type { Gpu } from "../generated/cpu/foldlab";
import CpuWorker from "../worker/cpu?worker&inline";
import type { Host } from "./host";
import { pageFile } from "./page-files";

const SCRIPTS = {
  webgpu: () => import("../worker/gpu?worker&inline"),
  course: () => import("../worker/course?worker&inline"),
};

let decoder: typeof decode | undefined;

export const browserHost: Host = {
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,

  async startThread(kind, onFailure) {
    const Script = kind === "cpu" ? CpuWorker : (await SCRIPTS[kind]()).default;
    const worker = new Script({ name: `foldlab ${kind}` });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      onFailure(new Error(event.message ?? "A worker could not start."));
    });
    return { endpoint: worker, stop: () => worker.terminate() };
  },

  fetch: (url, signal) => fetch(url, { signal }),
  pageFile,

  async findGpu(): Promise<Gpu> {
    // Burn asks for the same kind of adapter.
    const adapter = await navigator.gpu
      ?.requestAdapter({ powerPreference: "high-performance" })
      .catch(() => null);
    if (!adapter) return { state: "absent" };
    const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
    const name = description || `${vendor} ${architecture}`.trim() || "GPU";
    return { state: isFallbackAdapter || /swiftshader|llvmpipe/i.test(name) ? "software" : "hardware", name };
  },

  async decoder() {
    const { default: Script } = await import("../worker/decoder?worker&inline");
    if (!decoder) {
      const { toUtf8Table, sheetNames } = wrap<typeof decode>(new Script({ name: "foldlab files" }));
      decoder = { toUtf8Table, sheetNames };
    }
    return decoder;
  },
};
