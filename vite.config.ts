// The site in dist/, but for the lessons' pages, which `foldlab build` adds.

import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { defineConfig, type Plugin, type Rolldown } from "vite";
import { licences } from "./scripts/licences/plugin.ts";
import {
  assetBytes,
  assetFileNames,
  bindingsOf,
  buildOf,
  COMPILED,
  lazyScripts,
  TARGET,
} from "./vite.plugins.ts";
import { CREDITS, commonHead, header } from "./www/publish/frame.ts";
import { hasEveryBuild, RUNTIME_LIST, type RuntimeList } from "./www/publish/runtime-list.ts";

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

/** foldlab.js only points at the real script, whose name changes with its contents, so no cache can mix versions. */
const stableAddress: Plugin = {
  name: "stable-address",
  generateBundle(_, bundle) {
    this.emitFile({ type: "asset", fileName: "foldlab.js", source: `import "./${scriptIn(bundle)}";\n` });
  },
};

function buildsIn(bundle: Rolldown.OutputBundle): RuntimeList["builds"] {
  const [files, builds]: [Rolldown.OutputBundle[string][], RuntimeList["builds"]] = [
    Object.values(bundle),
    {},
  ];
  for (const wasm of files.filter((file) => file.type === "asset")) {
    const build = buildOf(wasm);
    if (!build) continue;
    const script = files.find(
      (file) => file.type === "chunk" && file.facadeModuleId?.includes(`/worker/${build}.ts?`),
    );
    builds[build] = { wasm: wasm.fileName, size: wasm.source.length, script: script?.fileName };
  }
  return builds;
}

/** Whether dist/ lacks a build. It is then being served, and open pages still need its files. */
function isUnfinished(): boolean {
  const path = `dist/${RUNTIME_LIST}`;
  const list: RuntimeList | null = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : null;
  return list?.builds !== undefined && !hasEveryBuild(list);
}

/** Tells `foldlab build` which files make up the run-time, and an open page which builds there now are. */
const runtimeList: Plugin = {
  name: "runtime-list",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      const fileName = RUNTIME_LIST;
      const files = [...Object.keys(bundle), fileName].sort();
      const styles = files.filter((path) => /^assets\/page-.*\.css$/.test(path));
      const logo = files.find((path) => /^assets\/logo-.*\.svg$/.test(path));
      const script = scriptIn(bundle);
      if (!script || !logo || styles.length === 0)
        this.error("The pages' script, logo or styles are not in the bundle.");
      const list: RuntimeList = { version: 1, script, styles, logo, files, builds: buildsIn(bundle) };
      this.emitFile({ type: "asset", fileName, source: JSON.stringify(list) });
    },
  },
};

export default defineConfig({
  root: "www",
  base: "./",
  define: { ASSET_BYTES: assetBytes(), HAS_SITE: true },
  plugins: [
    bindingsOf(COMPILED),
    lazyScripts({ hasAddresses: true }),
    frame,
    licences,
    stableAddress,
    runtimeList,
  ],
  worker: {
    format: "iife",
    plugins: () => [bindingsOf(COMPILED)],
    // A service worker looks after its own folder, so it must lie at the top.
    rolldownOptions: {
      output: { entryFileNames: ({ name }) => (name === "sw" ? "sw.js" : "assets/[name]-[hash].js") },
    },
  },
  build: {
    outDir: "../dist",
    target: TARGET,
    emptyOutDir: !isUnfinished(),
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
