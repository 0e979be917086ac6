// `vite build` makes the site in dist/, and `vite build --ssr` the package's Node half in lib/.

import { readdirSync, statSync } from "node:fs";
import { defineConfig, type Plugin, type UserConfig } from "vite";
import type { RuntimeList } from "./www/publish/types";

/** Keyed by each file's path from www/engine. */
export function assetBytes(): Record<string, number> {
  const folders = [
    "../../data",
    "../generated/mnist",
    "../generated/cpu",
    "../generated/gpu",
    "../generated/course",
  ];
  const paths = folders.flatMap((folder) =>
    readdirSync(`www/engine/${folder}`).map((name) => `${folder}/${name}`),
  );
  return Object.fromEntries(
    paths
      .filter((path) => /\.(csv|bin|wasm)$/.test(path))
      .map((path) => [path, statSync(`www/engine/${path}`).size]),
  );
}

/** The GPU build goes by a name of its own, by which the service worker knows not to fetch it ahead. */
function assetFileNames({ originalFileNames }: { originalFileNames: string[] }): string {
  const isGpu = originalFileNames.some((path) => path.includes("generated/gpu/"));
  return `assets/${isGpu ? "gpu" : "[name]"}-[hash][extname]`;
}

/** foldlab.js only points at the real script, whose name changes with its contents, so no cache can mix versions. */
const stableAddress: Plugin = {
  name: "stable-address",
  generateBundle(_, bundle) {
    const script = Object.values(bundle).find(
      (file) => file.type === "chunk" && file.isEntry && file.name === "foldlab",
    );
    this.emitFile({ type: "asset", fileName: "foldlab.js", source: `import "./${script?.fileName}";\n` });
  },
};

/** Tells `foldlab build` which files make up the run-time, and which of them a lesson's page links to. */
const runtimeList: Plugin = {
  name: "runtime-list",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      const fileName = "runtime.json";
      const files = [...Object.keys(bundle), fileName].sort();
      const styles = files.filter((path) => /^assets\/page-.*\.css$/.test(path));
      const logo = files.find((path) => /^assets\/logo-.*\.svg$/.test(path));
      const script = Object.values(bundle).find(
        (file) => file.type === "chunk" && file.isEntry && file.name === "foldlab",
      );
      if (!script || !logo || styles.length === 0)
        this.error("The pages' script, logo or styles are not in the bundle.");
      const list: RuntimeList = { version: 1, script: script.fileName, styles, logo, files };
      this.emitFile({ type: "asset", fileName, source: JSON.stringify(list) });
    },
  },
};

const site: UserConfig = {
  plugins: [stableAddress, runtimeList],
  worker: {
    format: "iife",
    // A service worker looks after its own folder, so it must lie at the top.
    rolldownOptions: {
      output: { entryFileNames: ({ name }) => (name === "sw" ? "sw.js" : "assets/[name]-[hash].js") },
    },
  },
  build: {
    outDir: "../dist",
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: {
        "your-data": "www/your-data.html",
        lab: "www/lab.html",
        quiz: "www/quiz.html",
        teach: "www/teach.html",
        embed: "www/embed.html",
        offline: "www/offline/offline.ts",
        foldlab: "www/foldlab.ts",
        engine: "www/engine/package.ts",
      },
      preserveEntrySignatures: "allow-extension",
      output: {
        entryFileNames: ({ name }) => (name === "engine" ? "[name].js" : "assets/[name]-[hash].js"),
        assetFileNames,
      },
    },
  },
};

const node: UserConfig = {
  ssr: { noExternal: true },
  // It reads the WebAssembly and the data from dist/, so the package holds them once.
  experimental: {
    renderBuiltUrl: (file) => ({
      runtime: `new URL(${JSON.stringify(`../dist/${file}`)}, import.meta.url).href`,
    }),
  },
  build: {
    outDir: "../lib",
    rolldownOptions: {
      input: { index: "www/engine/node.ts", cli: "www/cli/main.ts", worker: "www/worker/node.ts" },
      output: { chunkFileNames: "[name]-[hash].js", assetFileNames },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => {
  const { build, ...rest } = isSsrBuild ? node : site;
  return {
    ...rest,
    root: "www",
    base: "./",
    define: { ASSET_BYTES: assetBytes() },
    build: { ...build, target: "es2022", emptyOutDir: true, assetsInlineLimit: 0 },
  };
});
