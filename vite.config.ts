// `vite build` makes the site in dist/, and `vite build --ssr` the package's Node half in lib/.

import { readdirSync, statSync } from "node:fs";
import { defineConfig, type UserConfig } from "vite";

/** Keyed by each file's path from www/engine. */
function assetBytes(): Record<string, number> {
  const folders = ["../../data", "../generated/mnist", "../generated/cpu", "../generated/gpu"];
  const paths = folders.flatMap((folder) =>
    readdirSync(`www/engine/${folder}`).map((name) => `${folder}/${name}`),
  );
  return Object.fromEntries(
    paths
      .filter((path) => /\.(csv|bin|wasm)$/.test(path))
      .map((path) => [path, statSync(`www/engine/${path}`).size]),
  );
}

const site: UserConfig = {
  worker: { format: "iife" },
  build: {
    outDir: "../dist",
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: {
        index: "www/index.html",
        "your-data": "www/your-data.html",
        foldlab: "www/foldlab.ts",
        engine: "www/engine/package.ts",
      },
      preserveEntrySignatures: "allow-extension",
      output: {
        entryFileNames: ({ name }) =>
          ["foldlab", "engine"].includes(name) ? "[name].js" : "assets/[name]-[hash].js",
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
      output: { chunkFileNames: "[name]-[hash].js" },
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
