// Prints the licences of foldlab, its data and the libraries in its bundles, which ask to travel with every copy.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, version: string, license: string | null, path: string }} Library */

/** @type {(program: string, ...parameters: string[]) => string} */
const output = (program, ...parameters) =>
  execFileSync(program, parameters, { encoding: "utf8", maxBuffer: 1 << 28 });

/** @type {(path: string) => string} */
const read = (path) => readFileSync(path, "utf8").trim();

/** @returns {Library[]} */
function crates() {
  const choice = ["--locked", "--features", "cpu,gpu,course"];
  const target = "wasm32-unknown-unknown";
  const linked = ["--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none"];
  const tree = output("cargo", "tree", "--workspace", ...choice, ...linked);
  const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: (Library & { manifest_path: string, source: string | null })[] }} */
  const { packages } = JSON.parse(
    output("cargo", "metadata", ...choice, "--format-version", "1", "--filter-platform", target),
  );
  return packages
    .filter(({ name, version, source }) => source && used.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, path: dirname(crate.manifest_path) }));
}

/**
 * Those that www imports, and all that they depend on.
 * @returns {Library[]}
 */
function npmPackages() {
  const sources = readdirSync("www", { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(ts|css)$/.test(path))
    .map((path) => read(join("www", path)))
    .join("\n");
  const imported = Object.keys(JSON.parse(read("package.json")).devDependencies).filter((name) =>
    new RegExp(`(from |import ?\\(?|url\\()"${name}["/]`).test(sources),
  );
  const selectors = imported.flatMap((name) => [`[name="${name}"]`, `[name="${name}"] *`]);
  return JSON.parse(output("npm", "query", selectors.join(", ")));
}

/**
 * Where there is a choice of MIT, that one.
 * @param {Library} library
 * @returns {string}
 */
function termsOf({ license, path }) {
  const files = readdirSync(path).filter(
    (name) => /^(licen[cs]e|copying|notice)/i.test(name) && statSync(join(path, name)).isFile(),
  );
  const mit = files.filter((name) => /mit/i.test(name) && !license?.includes(" AND "));
  const texts = (mit.length > 0 ? mit : files).sort().map((name) => read(join(path, name)));
  return texts.join("\n\n") || "These name their licence, and come without its text.";
}

/** @type {Map<string, { terms: string, names: Set<string> }>} */
const groups = new Map();
for (const library of [...npmPackages(), ...crates()].sort((a, b) => a.name.localeCompare(b.name, "en"))) {
  const terms = termsOf(library);
  const words = terms.replace(/\s+/g, " ");
  const group = groups.get(words) ?? { terms, names: new Set() };
  groups.set(words, group);
  group.names.add(`${library.name} ${library.version} (${library.license})`);
}

const sections = [
  `foldlab (MIT OR Apache-2.0)\n\n${read("LICENSE-MIT")}\n\n${read("LICENSE-APACHE")}`,
  read("data/README.md"),
  "The libraries below are used unchanged. The source of each is the crate or npm package of that name and version.",
  ...[...groups.values()].map(({ terms, names }) => `${[...names].join("\n")}\n\n${terms}`),
];
// The mark tells a browser that a text file is in UTF-8.
console.log(`\ufeff${sections.join(`\n\n${"=".repeat(80)}\n\n`)}`);
