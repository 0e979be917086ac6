// Runs `foldlab build` in a folder that lasts as long as the test file.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { useFolder } from "./folder";

export function useBuilds() {
  const { folder } = useFolder();
  let builds = 0;
  const write = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const build = (format, ...lessons) => {
    const path = join(folder, `built-${++builds}.${format}`);
    const parameters = ["lib/cli.js", "build", ...lessons, "--to", format, "--out", path];
    const { status, stderr } = spawnSync(process.execPath, parameters, { encoding: "utf8" });
    return { path, status, stderr };
  };
  return { build, write, lesson: (name, markdown) => write(`${name}.md`, markdown) };
}
