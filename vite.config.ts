// The site in dist/, but for the lessons' pages, which `foldlab build` adds.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { defineConfig, type Plugin, type Rolldown } from "vite";
import { CREDITS, commonHead, header } from "./www/publish/frame.ts";
import type { RuntimeList } from "./www/publish/types";

/** The oldest browsers that docs/install.md names. Safari's is older still, so that it can say that it is too old. */
export const TARGET = ["chrome111", "firefox121", "safari16"];

/** Keyed by each file's path from www/engine. */
export function assetBytes(): Record<string, { size: number; plainSize: number }> {
  const folders = [
    "../../data",
    "../generated/mnist",
    "../generated/cpu",
    "../generated/gpu",
    "../generated/course",
    "../generated/decoder",
  ];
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

/** The GPU build goes by a name of its own, by which the service worker knows not to fetch it ahead. */
export function assetFileNames({ originalFileNames }: { originalFileNames: string[] }): string {
  const isGpu = originalFileNames.some((path) => path.includes("generated/gpu/"));
  return `assets/${isGpu ? "gpu" : "[name]"}-[hash][extname]`;
}

function scriptIn(bundle: Rolldown.OutputBundle): string | undefined {
  return Object.values(bundle).find(
    (file) => file.type === "chunk" && file.isEntry && file.name === "foldlab",
  )?.fileName;
}

/** Fills each `<!-- frame: PART -->` of a page with what the lessons' pages have there. */
const frame: Plugin = {
  name: "frame",
  transformIndexHtml: {
    order: "pre",
    handler(html, { filename }) {
      const logo = "./styles/logo.svg";
      return html
        .replace("<!-- frame: head -->", commonHead(logo))
        .replace("<!-- frame: header -->", header(logo, basename(filename)))
        .replace("<!-- frame: credits -->", CREDITS);
    },
  },
};

const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const source = readFileSync("www/generated/licences.txt");
    this.emitFile({ type: "asset", fileName: "licences.txt", source });
  },
};

/** foldlab.js only points at the real script, whose name changes with its contents, so no cache can mix versions. */
const stableAddress: Plugin = {
  name: "stable-address",
  generateBundle(_, bundle) {
    this.emitFile({ type: "asset", fileName: "foldlab.js", source: `import "./${scriptIn(bundle)}";\n` });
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
      const script = scriptIn(bundle);
      if (!script || !logo || styles.length === 0)
        this.error("The pages' script, logo or styles are not in the bundle.");
      const list: RuntimeList = { version: 1, script, styles, logo, files };
      this.emitFile({ type: "asset", fileName, source: JSON.stringify(list) });
    },
  },
};

export default defineConfig({
  root: "www",
  base: "./",
  define: { ASSET_BYTES: assetBytes(), HAS_SITE: true },
  plugins: [frame, licences, stableAddress, runtimeList],
  worker: {
    format: "iife",
    // A service worker looks after its own folder, so it must lie at the top.
    rolldownOptions: {
      output: { entryFileNames: ({ name }) => (name === "sw" ? "sw.js" : "assets/[name]-[hash].js") },
    },
  },
  build: {
    outDir: "../dist",
    target: TARGET,
    emptyOutDir: true,
    assetsInlineLimit: 0,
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
});
