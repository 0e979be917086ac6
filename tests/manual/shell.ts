// A reader's terminal, in a project that has foldlab installed.

import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { writeFiles } from "../folder";
import { env } from "../package/npm";
import { startServer } from "../server";

/** The commands that a test cannot run, and why. */
export const NOT_RUN = [
  [/^\.\/build\.sh\b/, "it is what runs these tests"],
  [/^npm pack$/, "it would rebuild dist/ under the other tests; tests/package packs without that"],
  [
    /^npm install \S+(\.tgz|\/path\/to\/foldlab)$/,
    "the path is the reader's; tests/package does both with its own",
  ],
  [/^cargo bench\b/, "a benchmark takes minutes"],
  [/^RAY_ADDRESS=/, "it needs a cluster; tests/peers/export-ray.test.ts runs such scripts on one of its own"],
  [/ --host 0\.0\.0\.0$/, "it would open this computer to its network"],
];

const VISITS = Array.from({ length: 40 }, (_, row) => `${20 + ((row * 7) % 50)},${row % 3 ? "well" : "ill"}`);

/** The reader's own files, which examples name without showing. */
const OWN_FILES = {
  "visits.csv": `age,outcome\n${VISITS.join("\n")}\n`,
  "new_visits.csv": "age\n33\n61\n",
  "settings.py":
    'data = read_csv("visits.csv")\ntarget = "outcome"\nmodel = nn.Sequential(nn.LazyLinear(1))\nepochs = 2',
  "rotation.md": readFileSync("www/lessons/01-rotation.md"),
  "groups.md": "# Groups\n",
  "quiz.md": readFileSync("www/quizzes/folds.md"),
};

export function openShell(folder) {
  const bin = join(folder, "node_modules/.bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(resolve("."), join(folder, "node_modules/foldlab"));
  writeFileSync(join(bin, "foldlab"), `#!/bin/sh\nexec node "${resolve("lib/cli.js")}" "$@"\n`, {
    mode: 0o755,
  });
  writeFiles(folder, OWN_FILES);
  // Neither installer may fetch anything, so each succeeds only with what the tests have already.
  const offline = { PIP_NO_INDEX: "1", npm_config_offline: "true" };
  const options = { cwd: folder, env: { ...env, ...offline, PATH: bin + delimiter + env.PATH, PORT: "0" } };

  // With a socket for its input, Bash would read the user's .bashrc, and perhaps find another Python.
  return {
    write: (files) => writeFiles(folder, files),
    /** Gives what the command prints. */
    async run(command) {
      if (!command.startsWith("foldlab serve"))
        return (await promisify(execFile)("bash", ["--norc", "-c", command], options)).stdout;
      // The port that an example names may be taken here.
      const server = await startServer(
        "bash",
        ["--norc", "-c", command.replace(/(?<=--port )\d+/, "0")],
        options,
      );
      const page = await fetch(server.url)
        .then((response) => response.text())
        .finally(server.stop);
      expect(page).toContain("<fold-lab");
      return server.output();
    },
  };
}

/** One for each line, without comments. */
export function commandsIn(text) {
  const lines = text.replaceAll("\\\n", " ").split("\n");
  return lines.map((line) => line.replace(/(^|\s+)#.*/, "")).filter(Boolean);
}
