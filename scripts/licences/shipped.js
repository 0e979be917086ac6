// Prints a package.json that depends on the packages that www imports. The others in foldlab's only build and test it.
// A bundler's own list would be too short, since some packages come with their dependencies bundled in.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { name, version, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const pattern = '(from |import |import\\(|url\\()"[@a-z][^"]*"';
const imports = execFileSync("git", [
  "grep",
  "--untracked",
  "-hoE",
  pattern,
  "www/*.ts",
  "www/*.css",
]).toString();
const shipped = Object.entries(devDependencies).filter(([name]) => new RegExp(`"${name}["/]`).test(imports));
console.log(JSON.stringify({ name, version, dependencies: Object.fromEntries(shipped) }));
