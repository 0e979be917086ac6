// The files that come with foldlab. Each is downloaded when it is first needed, and then kept.

import { download, type Wanted, type Watcher } from "./download";
import { unsupported } from "./fault";
import type { Build, Host } from "./host";

/** Measured by the build, since a host that compresses gives no length to measure progress by. */
declare const ASSET_BYTES: Record<string, Pick<Asset, "size" | "plainSize">>;

const URLS = import.meta.glob<string>(
  ["../../data/*.csv", "../generated/mnist/*.bin", "../generated/*/*.wasm"],
  {
    query: "?url",
    import: "default",
    eager: true,
  },
);

const BUILD_NAMES = {
  cpu: "the CPU engine",
  gpu: "the GPU engine",
  course: "the course engine",
  decoder: "the file reader",
};

export type Asset = Required<Wanted>;

function asset(name: string, path: string): Asset | undefined {
  const [url, bytes] = [URLS[path], ASSET_BYTES[path]];
  return url && bytes ? { name, url, ...bytes } : undefined;
}

export function bundled(name: string): Asset | undefined {
  return name.startsWith("mnist/")
    ? asset("the MNIST digits", `../generated/${name}.bin`)
    : asset(name, `../../data/${name}`);
}

/** The file at an address, if it is one of these. */
export function assetAt(url: string): Asset | undefined {
  return asset("", Object.keys(URLS).find((path) => URLS[path] === url) ?? "");
}

/** All but MNIST and the GPU build. */
export function smallAssets(): Asset[] {
  const paths = Object.keys(URLS).filter((path) => !/\/generated\/(mnist|gpu)\//.test(path));
  return paths.flatMap((path) => asset(path, path) ?? []);
}

export class Assets {
  readonly #host: Host;
  readonly #files = new Map<string, Blob>();
  readonly #modules = new Map<Build | "decoder", WebAssembly.Module>();

  constructor(host: Host) {
    this.#host = host;
  }

  async file(asset: Asset, watcher?: Watcher): Promise<Blob> {
    const file = this.#files.get(asset.url) ?? (await download(asset, this.#host.fetch, watcher));
    this.#files.set(asset.url, file);
    return file;
  }

  /** Compiled once, for all the workers. */
  async module(kind: Build | "decoder", watcher?: Watcher): Promise<WebAssembly.Module> {
    const folder = kind === "webgpu" ? "gpu" : kind;
    const build = asset(BUILD_NAMES[folder], `../generated/${folder}/foldlab_bg.wasm`) as Asset;
    const compile = async (): Promise<WebAssembly.Module> => {
      const bytes = await (await download(build, this.#host.fetch, watcher)).arrayBuffer();
      return WebAssembly.compile(bytes).catch((cause: unknown) =>
        Promise.reject(unsupported(build.name, cause)),
      );
    };
    const module = this.#modules.get(kind) ?? (await compile());
    this.#modules.set(kind, module);
    return module;
  }
}
