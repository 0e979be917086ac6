// The run-time of single files and SCORM packages: one classic script and one style sheet, with the fonts in it.
// They are kept as one JSON file, which the site and the command then carry like any other asset.

import { defineConfig, type Plugin } from "vite";
import { assetBytes, assetFileNames, bindingsOf, COMPILED, lazyScripts, TARGET } from "./vite.plugins.ts";

/** A standalone export always trains on the CPU. */
const ON_CPU = COMPILED.filter((build) => !build.endsWith("gpu"));

const asJson: Plugin = {
  name: "portable-json",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      const parts = { script: "", styles: "" };
      for (const [name, file] of Object.entries(bundle)) {
        if (file.type === "chunk") parts.script += file.code;
        else if (name.endsWith(".css")) parts.styles += file.source;
        delete bundle[name];
      }
      this.emitFile({ type: "asset", fileName: "portable.json", source: JSON.stringify(parts) });
    },
  },
};

export default defineConfig({
  root: "www",
  plugins: [bindingsOf(ON_CPU), lazyScripts({ hasAddresses: false }), asJson],
  worker: { format: "iife", plugins: () => [bindingsOf(ON_CPU)] },
  define: { ASSET_BYTES: assetBytes(), HAS_SITE: false },
  // The script knows each of foldlab's files by its path on the site, and the page says where that file now is.
  experimental: { renderBuiltUrl: (file) => ({ runtime: JSON.stringify(file) }) },
  build: {
    outDir: "generated/portable",
    target: TARGET,
    modulePreload: false,
    cssCodeSplit: false,
    chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
    assetsInlineLimit: (path) => /\.(woff2|svg)$/.test(path),
    rolldownOptions: {
      input: "www/publish/runtime/main.ts",
      // A classic script has no address of its own.
      transform: { define: { "import.meta.url": '""', "import.meta.resolve": "undefined" } },
      output: { format: "iife", assetFileNames },
    },
  },
});
