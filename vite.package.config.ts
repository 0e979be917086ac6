// The package's scripts in lib/: with --ssr the command and the half for Node, and without it the half for a user's
// bundler. The site's own scripts would not do there, since they expect its pages and their own names.

import { defineConfig, type UserConfig } from "vite";
import { assetBytes, assetFileNames, bindingsOf, COMPILED, lazyScripts, TARGET } from "./vite.plugins.ts";

const node: UserConfig["build"] = {
  outDir: "../lib",
  rolldownOptions: {
    input: { index: "www/engine/node.ts", cli: "www/cli/main.ts", worker: "www/worker/node.ts" },
    output: { chunkFileNames: "[name]-[hash].js", assetFileNames },
  },
};

const browser: UserConfig["build"] = {
  outDir: "../lib/browser",
  modulePreload: false,
  rolldownOptions: {
    input: { index: "www/engine/package.ts", element: "www/foldlab.ts" },
    preserveEntrySignatures: "allow-extension",
    output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js", assetFileNames },
  },
};

export default defineConfig(({ isSsrBuild }) => ({
  root: "www",
  define: { ASSET_BYTES: assetBytes(), HAS_SITE: false },
  ssr: { noExternal: true },
  plugins: [bindingsOf(COMPILED), lazyScripts({ hasAddresses: false })],
  worker: { format: "iife", plugins: () => [bindingsOf(COMPILED)] },
  // The WebAssembly, data and fonts are read from dist/, so the package holds them once. Bundlers follow this form.
  experimental: {
    renderBuiltUrl: (file) => ({
      runtime: `new URL(${JSON.stringify(`${isSsrBuild ? ".." : "../.."}/dist/${file}`)}, import.meta.url).href`,
    }),
  },
  build: {
    ...(isSsrBuild ? node : browser),
    target: TARGET,
    emptyOutDir: true,
    emitAssets: false,
    assetsInlineLimit: 0,
  },
}));
