// Which of npm's commands build foldlab. The build here is a stand-in that leaves a mark.

import { existsSync, readFileSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useFolder, writeFiles } from "../folder";
import { output } from "./npm";

const { folder } = useFolder();
const { name, version, scripts } = JSON.parse(readFileSync("package.json", "utf8"));

test.each([
  ["pack --dry-run", true],
  ["install", false],
  ["ci", false],
])("npm %s in a checkout builds: %s", async (command, builds) => {
  const checkout = join(folder, command);
  writeFiles(checkout, {
    "package.json": JSON.stringify({ name, version, scripts }),
    "package-lock.json": JSON.stringify({
      name,
      version,
      lockfileVersion: 3,
      packages: { "": { name, version } },
    }),
    "scripts/prepare.sh": readFileSync("scripts/prepare.sh"),
    "scripts/tools.sh": readFileSync("scripts/tools.sh"),
    "build.sh": "#!/bin/sh\necho Building\nnpm config get dry-run >built",
  });
  await chmod(join(checkout, "build.sh"), 0o755);
  expect(await output(checkout, "npm", ...command.split(" "), "--no-audit")).not.toContain("Building");
  const mark = join(checkout, "built");
  expect(existsSync(mark) && readFileSync(mark, "utf8")).toBe(builds && "false\n");
});
