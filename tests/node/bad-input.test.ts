// The command in a stranger's hands: a plain message, a status of 1, and nothing lost.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { useFolder } from "../folder";

const CLI = resolve("lib/cli.js");
const QUIZ = "# A\n\n```quiz\nWhich?\n- [x] a\n- [ ] b\n```\n";
const NORMALIZED = "model = nn.Sequential(nn.BatchNorm1d(2), nn.Linear(2, 3))";
const FILES = {
  "s.py": "data = range(6)\ncv = KFold(2)",
  "own.py": 'data = read_csv("t.csv")',
  "bad.py": "data = blobs()\ncv = Kfold(5)",
  "long.py": `data = blobs(${" ".repeat(150_000)}x)`,
  "many.py": "data = range(50_000)\ncv = KFold(20)",
  "one-row.py": `data = blobs()\n${NORMALIZED}\nbatch_size = 1`,
  // Only the first fold has a single training row, which is found when it is fitted.
  "one-fold.py": `data = blobs(per_class=1)\ncv = TimeSeriesSplit(2)\n${NORMALIZED}`,
  empty: "",
  photo: "\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
  "a.md": QUIZ,
  "b.md": QUIZ,
  "a/lesson.md": `\`\`\`foldlab\ndata = read_csv("t.csv")\ncv = KFold(2)\n\`\`\`\n${QUIZ}`,
  "a/t.csv": "x,y\n1,a\n5,b\n",
  "b/t.csv": "x,y\n2,a\n7,b\n",
  "earlier.html": "an earlier build",
};
const { folder, write } = useFolder({ ...FILES, huge: "" });
truncateSync(join(folder, "huge"), 5e9);
symlinkSync("loop", join(folder, "loop"));
symlinkSync("a.md", join(folder, "alias.txt"));

function shell(line) {
  const script = `foldlab() { "$NODE" "$CLI" "$@"; }; ${line}`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  return spawnSync("bash", ["-o", "pipefail", "-c", script], { cwd: folder, encoding: "utf8", env });
}

const FULL_DISK = existsSync("/dev/full") ? [["foldlab split s.py >/dev/full", /no space left/]] : [];

test.each([
  ["foldlab rnu", /Did you mean run/],
  ["foldlab run bad.py", /^bad.py:2:6: error: .*\n {4}cv = Kfold\(5\)\n {9}\^{5}\n.*KFold/],
  ["foldlab run long.py", /\n {104}x\)\n {104}\^\n/],
  [
    "foldlab run one-row.py",
    /^one-row.py:2:9: error: Batch normalization needs at least 2 rows.*Use batches of 32/s,
  ],
  ["foldlab run one-fold.py", /error: Batch normalization needs at least 2 rows/],
  ["foldlab run absent.py", /absent.py cannot be read: there is no such file/],
  ["foldlab run empty", /no `data`/],
  ["foldlab run photo", /not a text file/],
  ["foldlab run a", /it is a folder/],
  ["foldlab run loop", /too many symbolic links/],
  ["foldlab run huge", /is over \d+ MB/],
  ["foldlab run - </dev/zero", /is over \d+ MB/],
  ["foldlab split own.py", /no file named "t.csv"/],
  ["foldlab run own.py --data absent.csv", /absent.csv cannot be read/],
  ["foldlab run own.py --data huge", /is over \d+ MB/],
  ["foldlab run own.py --data a/t.csv --data b/t.csv", /would both be read as t.csv/],
  ["foldlab export s.py --to keras", /pytorch, ray/],
  ["foldlab check photo", /not a text file/],
  ["foldlab build a.md --out ''", /needs a path/],
  ["foldlab build a.md --out s.py/site", /part of its path is a file/],
  ["foldlab build a.md --to gift --out a", /it is a folder/],
  ["foldlab build --to gift --out a.md b.md", /a Markdown file, which would be lost/],
  ["foldlab build a.md --to gift --out alias.txt", /one of the files to be read/],
  ["foldlab build a/lesson.md --to gift --out a/t.csv", /one of the files to be read/],
  ["ulimit -f 100; foldlab build a.md --to html --out earlier.html", /cannot be saved: file too large/],
  ["foldlab serve absent", /absent is not a folder/],
  ["foldlab serve --port 70000", /whole number up to 65535/],
  ["PORT=http foldlab serve", /whole number up to 65535/],
  ["foldlab serve --host ''", /IP addresses/],
  ...FULL_DISK,
])("%s", (line, message) => {
  const before = readdirSync(folder);
  const { stdout, stderr, status } = shell(line);
  expect({ stdout, status }).toEqual({ stdout: "", status: 1 });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at |\bE[A-Z]{4,}\b/m);
  expect(readdirSync(folder)).toEqual(before);
  for (const [path, text] of Object.entries(FILES))
    expect(readFileSync(join(folder, path), "utf8")).toBe(text);
});

test("a reader that closes the pipe is no failure", () => {
  expect(shell("foldlab split many.py | head -n 1")).toMatchObject({
    stdout: "Fold 1\n",
    stderr: "",
    status: 0,
  });
});

test("Ctrl-C ends it in silence", async () => {
  const command = spawn(process.execPath, [CLI, "serve", "--port", "0"]);
  let errors = "";
  command.stderr.on("data", (text) => (errors += text));
  await once(command.stdout, "data");
  command.kill("SIGINT");
  expect([await once(command, "close"), errors]).toEqual([[null, "SIGINT"], ""]);
});

test.each([
  ["UTF-16", Buffer.from(`\ufeff${QUIZ.replace("Which", "Café’s")}`, "utf16le")],
  ["Windows-1252", Buffer.from(QUIZ.replace("Which", "Caf\xe9\x92s"), "latin1")],
])("a lesson saved in %s keeps its letters", (_, bytes) => {
  write({ "saved.md": bytes });
  expect(shell("foldlab build saved.md --to gift --out saved.txt && cat saved.txt").stdout).toContain(
    "Café’s?",
  );
});

test("a lesson publishes nothing that is hidden, or linked from outside its folder", () => {
  write({
    "gift/.own.png": "secret",
    "gift/own.png": "own",
    "gift/l.md": "![](.own.png)\n\n![](out.png)\n\n![](in.png)",
  });
  symlinkSync("../a/t.csv", join(folder, "gift/out.png"));
  symlinkSync("own.png", join(folder, "gift/in.png"));
  expect(shell("foldlab build gift/l.md --out site").stderr).toMatch(
    /no image .own.png.*\n.*no image out.png.*\n$/,
  );
  expect([".own.png", "out.png", "in.png"].filter((name) => existsSync(join(folder, "site", name)))).toEqual([
    "in.png",
  ]);
});
