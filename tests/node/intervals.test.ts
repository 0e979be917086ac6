// Scores and their intervals, as the command prints them.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../../lib/index.js";
import { range, score } from "../../www/plots/format";

const LINEAR = "model = nn.Sequential(nn.LazyLinear(1))";
const NETWORK = "model = nn.Sequential(nn.LazyLinear(16), nn.ReLU(), nn.LazyLinear(1))";
const DIABETES = `data = read_csv("diabetes.csv")\ntarget = "progression"`;

function command(settings, table) {
  const data = table ? ["--data", `tests/node/fixtures/${table}`] : [];
  return spawnSync(process.execPath, ["lib/cli.js", "run", "-", ...data], {
    input: settings,
    encoding: "utf8",
  });
}

const fixture = (name) => ({ files: { [name]: readFileSync(`tests/node/fixtures/${name}`) } });

test("folds that all score alike on a rare class still get the rows' interval", async () => {
  const settings = `data = read_csv("narrow_interval.csv")\ntarget = "y"\nscoring = "accuracy"\n${LINEAR}`;
  const { std, interval } = (await run(settings, fixture("narrow_interval.csv"))).summary.accuracy;
  expect(std).toBeLessThan(0.005);
  expect([interval.low, interval.high]).toEqual([expect.closeTo(0.89, 2), expect.closeTo(0.939, 2)]);
});

test("the width hardly changes with the shuffle", async () => {
  const widths = [];
  for (let seed = 0; seed < 6; seed++) {
    const { summary } = await run(`data = read_csv("titanic.csv")\ntarget = "Survived"
features = ["Sex", "Pclass", "Age"]\ncv = StratifiedKFold(5, shuffle=True, random_state=${seed})
scoring = "roc_auc"\nepochs = 10\n${NETWORK}`);
    widths.push(summary.roc_auc.interval.high - summary.roc_auc.interval.low);
  }
  expect(Math.max(...widths) / Math.min(...widths)).toBeLessThan(1.1);
});

test("small folds print the pooled score, and then scikit-learn's mean", () => {
  const settings = `data = read_csv("fifty_rows.csv")\ntarget = number("y")\nfeatures = ["x1", "x2"]
cv = KFold(n_splits=10, shuffle=True, random_state=0)\n${NETWORK.replace("LazyLinear(1)", "Linear(16, 1)")}
optimizer = AdamW(lr=0.01, weight_decay=0.3)\nepochs = 100\nbatch_size = 32`;
  const { stdout } = command(settings, "fifty_rows.csv");
  expect(stdout).toContain("\nPooled r2: 0.453\nMean r2: 0.057 (over small folds)\n");
  expect(stdout).toContain("interval -0.058 to 0.700 for the pooled score");
});

test("a class that is never validated gives no estimate, and the fix gives one", async () => {
  const settings = `data = read_csv("rare_class_holdout.csv")\ntarget = "kind"\nscoring = "balanced_accuracy"
cv = StratifiedShuffleSplit(n_splits=1, test_size=0.2, random_state=0)\n${NETWORK}`;
  const { summary, notes, lines } = await run(settings, fixture("rare_class_holdout.csv"));
  expect(summary.balanced_accuracy).toMatchObject({ estimate: null, interval: null });
  expect(lines.at(-1)).toBe("Mean balanced_accuracy: undefined (a class is never validated)");
  expect(command(settings, "rare_class_holdout.csv").status).toBe(1);
  const { message, fix } = notes.find(({ code }) => code === "class_not_validated");
  expect(message).toContain('"rare"');
  const fixed = (await run(fix.settings, fixture("rare_class_holdout.csv"))).summary.balanced_accuracy;
  expect(fixed.is_pooled).toBe(true);
  expect(fixed.interval.low).toBeLessThan(0.5);
});

test("folds in time order say why they have no interval", () => {
  const { stdout, status } = command(`${DIABETES}\ncv = TimeSeriesSplit(3)\nepochs = 3\n${LINEAR}`);
  expect(stdout).toMatch(/^r2: .*no interval\. Rows in time order depend on each other/m);
  expect(status).toBe(0);
});

test("a run with no score exits with status 1, after its report", () => {
  const { stdout, stderr, status } = command(`${DIABETES}\noptimizer = SGD(lr=5)\n${LINEAR}`);
  expect(stdout).toContain("Training diverged");
  expect({ stderr, status }).toEqual({
    stderr: "error: The run gave no score. Training diverged.\n",
    status: 1,
  });
  expect(command("data = blobs()").status).toBe(0);
});

test("the page spells huge and tiny scores as the report's lines do", async () => {
  const rows = Array.from({ length: 200 }, (_, row) => `${row % 17},${(row % 17) / 100 + (row % 5) / 100}`);
  const tiny = await run(
    `data = read_csv("t.csv")\ntarget = number("y")\nscoring = "mean_squared_error"\n${LINEAR}`,
    {
      files: { "t.csv": `x,y\n${rows.join("\n")}` },
    },
  );
  const huge = await run(`${DIABETES}\noptimizer = SGD(lr=0.35)\nepochs = 3\n${LINEAR}`);
  for (const { folds, metrics } of [tiny, huge]) {
    for (const { line, scores } of folds) {
      expect(line).toContain(` ${score(scores[metrics[0]])} on `);
    }
  }
  expect(huge.lines.at(-1)).toMatch(/^Mean r2: -\d\.\d\de\d+$/);
  expect([0.00021, -1.714e18, 0, 0.98].map((value) => score(value))).toEqual([
    "2.10e-4",
    "-1.71e18",
    "0.000",
    "0.980",
  ]);
  expect(range({ low: 0.0021, high: 0.0024 })).toBe("0.0021 to 0.0024");
});
