// The files that come with foldlab. Each is downloaded when it is first needed, and then kept.

import type { Build, Host } from "./host";
import { SettingsError } from "./types";

/** Measured by the build, since a host that compresses gives no length to measure progress by. */
declare const ASSET_BYTES: Record<string, number>;

const URLS = import.meta.glob<string>(
  ["../../data/*.csv", "../generated/mnist/*.bin", "../generated/*/*.wasm"],
  {
    query: "?url",
    import: "default",
    eager: true,
  },
);

export interface Asset {
  /** The name that the settings know it by, or the device that a build is for. */
  name: string;
  url: string;
  size: number;
}

/** Watches the downloads of one run. */
export interface Watcher {
  signal?: AbortSignal;
  expect(bytes: number): void;
  arrived(bytes: number): void;
}

function asset(name: string, path: string): Asset | undefined {
  const url = URLS[path];
  return url ? { name, url, size: ASSET_BYTES[path] ?? 0 } : undefined;
}

export function bundled(name: string): Asset | undefined {
  return asset(name, name.startsWith("mnist/") ? `../generated/${name}.bin` : `../../data/${name}`);
}

/** All but MNIST and the GPU build. */
export function smallAssets(): Asset[] {
  const paths = Object.keys(URLS).filter((path) => !/\/generated\/(mnist|gpu)\//.test(path));
  return paths.flatMap((path) => asset(path, path) ?? []);
}

export class Assets {
  readonly #host: Host;
  readonly #files = new Map<string, Blob>();
  readonly #modules = new Map<Build, WebAssembly.Module>();

  constructor(host: Host) {
    this.#host = host;
  }

  async file(asset: Asset, watcher?: Watcher): Promise<Blob> {
    const file = this.#files.get(asset.url) ?? (await this.#download(asset, watcher));
    this.#files.set(asset.url, file);
    return file;
  }

  /** Compiled once, for all the workers. */
  async module(kind: Build, watcher?: Watcher): Promise<WebAssembly.Module> {
    const folder = kind === "webgpu" ? "gpu" : kind;
    const build = asset(
      `the ${kind === "course" ? kind : folder.toUpperCase()} engine`,
      `../generated/${folder}/foldlab_bg.wasm`,
    ) as Asset;
    const compile = async (): Promise<WebAssembly.Module> =>
      WebAssembly.compile(await (await this.#download(build, watcher)).arrayBuffer());
    const module = this.#modules.get(kind) ?? (await compile());
    this.#modules.set(kind, module);
    return module;
  }

  async #download({ name, url, size }: Asset, watcher?: Watcher): Promise<Blob> {
    watcher?.expect(size);
    let received = 0;
    const meter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
      transform(chunk, controller) {
        received += chunk.length;
        watcher?.arrived(chunk.length);
        controller.enqueue(chunk);
      },
    });
    try {
      const response = await this.#host.fetch(url, watcher?.signal);
      if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
      const body = response.body.pipeThrough(meter);
      const file = await new Response(
        url.endsWith(".bin") ? body.pipeThrough(new DecompressionStream("gzip")) : body,
      ).blob();
      if (received !== size) throw new Error(`${received} bytes arrived, not ${size}.`);
      return file;
    } catch (cause) {
      watcher?.signal?.throwIfAborted();
      // A page that travels knows why it lacks a file, and no connection would help.
      if (cause instanceof SettingsError) throw cause;
      throw new Error(`Downloading ${name} failed. Check the connection, and run again.`, { cause });
    }
  }
}
