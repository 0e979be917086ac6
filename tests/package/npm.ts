// npm as a user runs it, in a project outside the checkout.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { writeFiles } from "../folder";

/** Without what npx and Vitest add, which a user's shell would not have. */
export const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_ENV$|INIT_CWD$)/.test(name)),
);

export async function output(cwd, program, ...parameters) {
  return (await promisify(execFile)(program, parameters, { cwd, env })).stdout;
}

export async function installIn(project, source) {
  writeFiles(project, { "package.json": '{ "type": "module" }' });
  await output(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source);
}

/** Packs the build that is there. Building again would take dist/ from under the other tests. */
export async function pack(folder) {
  const flags = ["--ignore-scripts", "--json", "--pack-destination", folder];
  const [{ filename, files, size }] = JSON.parse(await output(".", "npm", "pack", ...flags));
  return { tarball: join(folder, filename), paths: files.map(({ path }) => path), size };
}
