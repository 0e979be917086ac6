// The course tells the truth: its figures are the engine's, and its surprises are no accident of one seed.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { run } from "../../lib/index.js";
import { syntheticTables } from "../../scripts/synthetic.js";

/** None of these had a part in choosing the lessons' settings or the thresholds below. */
const SEEDS = [101, 102, 103, 104, 105, 106, 107, 108, 109, 110];

const filesOf = (seed: number) =>
  Object.fromEntries(Object.entries(syntheticTables(seed)).map(([name, text]) => [name, new Blob([text])]));
const FILES = new Map(SEEDS.map((seed) => [seed, filesOf(seed)]));

const markdownIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".md"))
    .map((name) => `${folder}/${name}`);

function fence(lesson: string, name: string) {
  const path = markdownIn("www/lessons").find((path) => path.endsWith(`${lesson}.md`));
  const pattern = new RegExp(`^\`\`\`foldlab .*name=${name}\\b.*\\n([^\`]*)`, "m");
  const settings = pattern.exec(readFileSync(path, "utf8"))?.[1];
  if (!settings) throw new Error(`${path} has no fence named ${name}`);
  return settings;
}

/**
 * Runs a fence on each seed, which redraws the synthetic data, the folds and the weights.
 * `edit` is a line to add, as a reader would.
 */
async function reruns(lesson: string, name: string, edit = "") {
  const reports = [];
  for (const seed of SEEDS) {
    const settings = `${fence(lesson, name)}${edit}\n`.replace(/\b(seed|random_state)=\d+/g, `$1=${seed}`);
    reports.push(await run(`${settings}seed = ${seed}\n`, { files: FILES.get(seed) }));
  }
  return reports;
}

const summary = (report) => report.summary[report.metrics[0]];
const mean = (report) => summary(report).mean;
const scores = (report) => report.folds.map((fold) => fold.scores[report.metrics[0]]);
const average = (values) => values.reduce((sum, value) => sum + value) / values.length;
const extent = (values) => Math.max(...values) - Math.min(...values);
const width = ({ low, high }) => high - low;
const holdsHalf = ({ low, high }) => low <= 0.5 && 0.5 <= high;
const noted = (report, code) => report.notes.some((note) => note.code === code);

/** A surprise that rests on chance is allowed the few exceptions that chance will give. */
function expectOn(seeds: number, values, holds) {
  expect(values.filter(holds).length, `${holds} of ${JSON.stringify(values)}`).toBeGreaterThanOrEqual(seeds);
}

/** One score on 60 cases strays by about 0.08, so the average of ten strays by about 0.025. */
function expectChance(accuracies) {
  expect(Math.abs(average(accuracies) - 0.5)).toBeLessThan(0.07);
}

test.each(Object.entries(syntheticTables(0)))("the script reproduces data/%s", (name, text) => {
  expect(readFileSync(`data/${name}`, "utf8")).toBe(text);
  expect(syntheticTables(1)[name]).not.toBe(text);
});

test("foldlab check passes every lesson and quiz", () => {
  const files = ["www/lessons", "www/quizzes"].flatMap(markdownIn);
  const { status, stdout, stderr } = spawnSync(process.execPath, ["lib/cli.js", "check", ...files]);
  expect(status, `${stdout}${stderr}`).toBe(0);
});

describe("on ten other seeds", () => {
  test("holdouts of one table disagree far more than its cross-validated means do", async () => {
    const holdouts = (await reruns("lucky-split", "holdouts")).map((report) => extent(scores(report)));
    expectOn(9, holdouts, (gap) => gap >= 0.15);

    const repeated = await reruns("lucky-split", "holdouts", "cv = RepeatedKFold(5, 5)");
    const shuffles = (report) => [0, 5, 10, 15, 20].map((at) => average(scores(report).slice(at, at + 5)));
    const gaps = repeated.map((report) => extent(shuffles(report)));
    expectOn(9, gaps, (gap) => gap < 0.06);
  });

  test("two folds are gloomier than ten", async () => {
    const two = await reruns("lucky-split", "digits");
    const ten = await reruns("lucky-split", "digits", "cv = KFold(10, shuffle=True)");
    const losses = two.map((report, index) => mean(ten[index]) - mean(report));
    expectOn(8, losses, (loss) => loss > 0.015);
  });

  test("sorted iris scores nothing until it is shuffled", async () => {
    expectOn(10, (await reruns("sorted-and-rare", "sorted")).map(mean), (score) => score === 0);
    const shuffled = await reruns("sorted-and-rare", "sorted", "cv = KFold(3, shuffle=True)");
    expectOn(10, shuffled.map(mean), (score) => score > 0.88);
  });

  test("a high accuracy hides the missed faults, and only stratifying gives every fold one", async () => {
    const plain = await reruns("sorted-and-rare", "rare");
    const stratified = await reruns("sorted-and-rare", "stratified");
    for (const reports of [plain, stratified]) {
      const pairs = reports.map((report) => [mean(report), report.summary.recall.mean]);
      expectOn(9, pairs, ([accuracy, recall]) => accuracy > 0.93 && recall <= 0.25);
    }
    const hasEmptyFold = (report) => noted(report, "undefined_score");
    expectOn(9, plain.map(hasEmptyFold), Boolean);
    expect(stratified.some(hasEmptyFold)).toBe(false);
  });

  test("known patients are diagnosed, and new ones are not", async () => {
    expectOn(10, (await reruns("groups", "by_row")).map(mean), (score) => score > 0.85);
    const grouped = (await reruns("groups", "grouped")).map(mean);
    expectOn(9, grouped, (score) => score <= 0.65);
    expectChance(grouped);
  });

  test("a forecast is far worse than shuffled folds promise", async () => {
    const shuffled = await reruns("time", "shuffled");
    const forward = await reruns("time", "forward");
    const ratios = forward.map((report, index) => mean(report) / mean(shuffled[index]));
    expectOn(8, ratios, (ratio) => ratio > 1.5);
    expect(average(ratios)).toBeGreaterThan(2);
  });

  test("reused weights find a pattern in noise, from the second fold on", async () => {
    expectChance((await reruns("leaks", "honest")).map(mean));
    const reused = (await reruns("leaks", "reused")).map(scores);
    expectChance(reused.map(([first]) => first));
    const later = reused.map((folds) => average(folds.slice(1)));
    expectOn(10, later, (score) => score > 0.85);
  });

  test("columns chosen before the split find a pattern in noise", async () => {
    expectOn(10, (await reruns("leaks", "selected")).map(mean), (score) => score >= 0.75);
    expectChance((await reruns("leaks", "selected", "select = SelectKBest(k=20)")).map(mean));
  });

  test("repeats shrink the tutorial interval until it misses the truth", async () => {
    const repeated = (await reruns("how-sure", "repeated")).map(summary);
    const tutorial = repeated.map((one) => one.tutorial_interval);
    const reported = repeated.map((one) => one.interval);
    expectOn(10, tutorial.map(width), (size) => size < 0.1);
    expectOn(6, tutorial.map(holdsHalf), (holds) => !holds);
    expectOn(8, reported.map(holdsHalf), Boolean);
  });

  test("two widths cannot be told apart on the Titanic", async () => {
    const gaps = (await reruns("choosing", "widths")).map(
      (report) => report.comparison.differences[0].interval,
    );
    expectOn(8, gaps, (gap) => gap && gap.low <= 0 && 0 <= gap.high);
  });

  test("the winner of a search on noise is overestimated, and a nested search is not", async () => {
    expectOn(9, (await reruns("choosing", "search")).map(mean), (score) => score >= 0.55);
    expectChance(
      (await reruns("choosing", "search", "inner_cv = StratifiedKFold(3, shuffle=True)")).map(mean),
    );
  });

  test("each fold's best epoch overestimates the score", async () => {
    const tables = (await reruns("choosing", "epochs")).map(({ candidates, metrics }) =>
      candidates.map(({ folds }) => scores({ folds, metrics })),
    );
    const fixed = tables.map((table) => average(table.flat()));
    const peaks = tables.map((table) =>
      table[0].map((_, fold) => Math.max(...table.map((all) => all[fold]))),
    );
    expectChance(fixed);
    const gains = peaks.map((best, index) => average(best) - fixed[index]);
    expectOn(9, gains, (gain) => gain > 0.05);
  });

  test("one column gives most of the Titanic's lead over the baseline", async () => {
    const lead = (report) => mean(report) - summary(report).baseline;
    const all = await reruns("real-data", "titanic");
    const shares = (await reruns("real-data", "one_column")).map(
      (one, index) => lead(one) / lead(all[index]),
    );
    expectOn(10, shares, (share) => share > 0.75);
  });

  test("large holdouts agree", async () => {
    const gaps = (await reruns("real-data", "digits")).map((report) => extent(scores(report)));
    expectOn(10, gaps, (gap) => gap < 0.05);
  });
});
