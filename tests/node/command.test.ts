// The built command and package, as a user calls them.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { useFolder } from "../folder";
import { answerOf, expectAgreement, settingsOf } from "../recorded";

const CLI = resolve("lib/cli.js");
const { folder, write } = useFolder();

function foldlab(args, files = {}) {
  write(files);
  return spawnSync(process.execPath, [CLI, ...args], { cwd: folder, encoding: "utf8" });
}

test("run prints a tutorial's lines, and nothing on stderr off a terminal", () => {
  const { stdout, stderr, status } = foldlab(["run", "s.py"], { "s.py": settingsOf("blobs") });
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  expect(stdout).toMatch(/^Fold 1: accuracy 0.967 on 30 rows\n(.*\n){4}Mean accuracy: 0.980\n/);
});

test("run --json gives the report", () => {
  const report = JSON.parse(foldlab(["run", "s.py", "--json"], { "s.py": settingsOf("blobs") }).stdout);
  expectAgreement(report, answerOf("blobs"));
  expect(report.summary.accuracy).toMatchObject({
    std: expect.closeTo(0.01633, 5),
    interval: { low: expect.closeTo(0.98 - 0.034004, 5), high: 1, method: "corrected_t" },
  });
  expect(report.device.kind).toBe("cpu");
});

test("split --json gives the rows", () => {
  expect(JSON.parse(foldlab(["split", "s.py", "--json"], { "s.py": settingsOf("rotation") }).stdout)).toEqual(
    answerOf("rotation"),
  );
});

test("--data comes before a bundled file of its name", () => {
  const files = { "s.py": 'data = read_csv("iris.csv")\ncv = KFold(2)', "iris.csv": "a,b\n1,x\n5,y\n" };
  const { folds } = JSON.parse(
    foldlab(["split", "s.py", "--json", "--data", join(folder, "iris.csv")], files).stdout,
  );
  expect(folds).toEqual([
    { train: [1], validation: [0] },
    { train: [0], validation: [1] },
  ]);
});

test("a file as Excel saves it in Europe gives the clean file's scores", () => {
  const iris = readFileSync("data/iris.csv", "utf8")
    .replaceAll(",", ";")
    .replaceAll(".", ",")
    .replaceAll("\n", "\r\n");
  const files = {
    "s.py": settingsOf("iris-sorted"),
    "iris.csv": Buffer.from(`\ufeffMesures d'été\r\n\r\n${iris}`, "utf16le"),
  };
  expectAgreement(
    JSON.parse(foldlab(["run", "s.py", "--json", "--data", "iris.csv"], files).stdout),
    answerOf("iris-sorted"),
  );
});

test("the package runs, reports progress, stops, and lets the process end", () => {
  const script = `
    import { run } from "foldlab";
    const blobs = ${JSON.stringify(settingsOf("blobs"))};
    const stop = new AbortController();
    const onProgress = ({ phase }) => phase === "train" && stop.abort();
    const stopped = await run(blobs.replace("40", "1000000"), { signal: stop.signal, onProgress }).catch((error) => error.name);
    const mistake = await run("data = blob()").catch((error) => error.diagnostics[0].fix.settings);
    console.log(JSON.stringify({ stopped, mistake, report: await run(blobs) }));`;
  const { stdout, status } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    encoding: "utf8",
    timeout: 50_000,
  });
  expect(status).toBe(0);
  const { report, ...rest } = JSON.parse(stdout);
  expect(rest).toEqual({ stopped: "AbortError", mistake: "data = blobs()" });
  expectAgreement(report, answerOf("blobs"));
});
