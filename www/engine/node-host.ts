import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import nodeEndpoint, { type NodeEndpoint } from "comlink/dist/esm/node-adapter";
import { Decoder } from "../files/decoder";
import { Assets } from "./assets";
import type { Host } from "./host";

export const nodeHost: Host = {
  cores: availableParallelism(),

  async startThread(build, onFailure) {
    // The caller's own flags, such as --input-type, are not meant for this script.
    const worker = new Worker(new URL(/* @vite-ignore */ "./worker.js", import.meta.url), {
      execArgv: [],
      workerData: build,
    });
    worker.on("error", onFailure).on("exit", onFailure);
    return {
      endpoint: nodeEndpoint(worker as unknown as NodeEndpoint),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      stop: () => void worker.terminate(),
    };
  },

  fetch: async (url, signal) => new Response(await readFile(new URL(url), { signal })),
  findGpu: async () => ({ state: "absent" }),
  decoder: async () => decoder,
};

const assets = new Assets(nodeHost);
const decoder = new Decoder(
  async (action) => action(await import("../files/decode")),
  () => assets.module("decoder"),
);
