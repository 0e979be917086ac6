// What the three Vite configurations share.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Plugin, Rolldown } from "vite";
import { BUILD_NAMES, type Build } from "./www/engine/builds.ts";

/** The oldest browsers that docs/install.md names. Safari's is older still, so that it can say that it is too old. */
export const TARGET = ["chrome111", "firefox121", "safari16"];

/** `./build.sh serve` bundles before the others are compiled. */
export const COMPILED = BUILD_NAMES.filter((build) => existsSync(`www/generated/${build}/foldlab_bg.wasm`));

/** Keyed by each file's path from www/engine. */
export function assetBytes(): Record<string, { size: number; plainSize: number }> {
  const folders = ["../../data", ...["mnist", ...COMPILED].map((name) => `../generated/${name}`)];
  const paths = folders.flatMap((folder) =>
    readdirSync(`www/engine/${folder}`).map((name) => `${folder}/${name}`),
  );
  return Object.fromEntries(
    paths
      .filter((path) => /\.(csv|bin|wasm)$/.test(path))
      .map((path) => {
        const bytes = readFileSync(`www/engine/${path}`);
        return [
          path,
          { size: bytes.length, plainSize: (path.endsWith(".bin") ? gunzipSync(bytes) : bytes).length },
        ];
      }),
  );
}

/** The build that an asset is the WebAssembly of. */
export function buildOf({
  originalFileNames,
}: Pick<Rolldown.OutputAsset, "originalFileNames">): Build | undefined {
  return BUILD_NAMES.find((build) => originalFileNames.some((path) => path.includes(`generated/${build}/`)));
}

/** WebAssembly goes by the name of its build, by which the service worker knows what not to fetch ahead. */
export function assetFileNames(asset: Rolldown.PreRenderedAsset): string {
  return `assets/${buildOf(asset) ?? "[name]"}-[hash][extname]`;
}

/** Puts an empty module in place of the bindings of every other build. The engine starts no worker for those. */
export function bindingsOf(builds: Build[]): Plugin {
  const EMPTY = "\0no-bindings.cjs";
  return {
    name: "bindings",
    enforce: "pre",
    resolveId: {
      filter: { id: /\/generated\/[\w-]+\/foldlab$/ },
      handler: (id) => (builds.some((build) => id.endsWith(`/${build}/foldlab`)) ? null : EMPTY),
    },
    // CommonJS, from which any name may be imported.
    load: { filter: { id: /^\0no-bindings/ }, handler: () => "module.exports = {};" },
  };
}

/** Makes `lazy:PATH` a `LazyScript` for www/engine/lazy.ts. Only a site's scripts keep the addresses they get here. */
export function lazyScripts({ hasAddresses }: { hasAddresses: boolean }): Plugin {
  const PREFIX = "\0lazy:";
  // Relative, so that the files' hashes are the same in every checkout, and encoded, so that other plugins do not act on a query.
  const encode = (id: string): string => encodeURIComponent(posix.relative(process.cwd(), id));
  const decode = (encoded: string): string => posix.resolve(decodeURIComponent(encoded));
  return {
    name: "lazy-scripts",
    enforce: "pre",
    resolveId: {
      filter: { id: /^lazy:/ },
      async handler(source, importer) {
        const target = await this.resolve(source.slice("lazy:".length), importer);
        return target && `${PREFIX}${encode(target.id)}.js`;
      },
    },
    load: {
      filter: { id: /^\0lazy:/ },
      handler(id) {
        const encoded = id.slice(PREFIX.length, -".js".length);
        const url = hasAddresses
          ? `new URL(/* @vite-ignore */ "__LAZY_CHUNK__${encoded}", import.meta.url).href`
          : null;
        return `export default { load: () => import(${JSON.stringify(decode(encoded))}), url: ${url} };`;
      },
    },
    // Only now do the chunks have names.
    renderChunk(code, { fileName }, _options, { chunks }) {
      return code.replace(/__LAZY_CHUNK__([^"]+)/g, (_, encoded: string) => {
        const id = decode(encoded);
        const target = Object.values(chunks).find((chunk) => chunk.moduleIds.includes(id));
        // A shared chunk renames its modules' exports.
        if (!target || (target.facadeModuleId !== id && this.getModuleInfo(id)?.exports.length !== 0))
          this.error(`${id} is imported lazily, so it needs a chunk of its own, or no exports.`);
        return posix.relative(posix.dirname(fileName), target.fileName);
      });
    },
  };
}
