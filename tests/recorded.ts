// The recorded examples, and what it means to agree with them.

import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";

const FOLDER = "tests/recorded/examples";

/** Those that train, but for MNIST, whose long run amplifies rounding. */
export const EXAMPLES = readdirSync(FOLDER)
  .filter((file) => file.endsWith(".py"))
  .map((file) => file.slice(0, -3))
  .filter((name) => !["mnist", "rotation"].includes(name));

export const settingsOf = (name) => readFileSync(`${FOLDER}/${name}.py`, "utf8");
export const answerOf = (name) => JSON.parse(readFileSync(`${FOLDER}/${name}.json`, "utf8"));

/** Every score within 0.001, relative above 1. */
export function expectAgreement(report, answer) {
  if (answer.candidates) {
    expect(report.candidates).toHaveLength(answer.candidates.length);
    for (const [index, candidate] of answer.candidates.entries())
      expectAgreement(report.candidates[index], candidate);
    return;
  }
  const near = (score, wanted, what) => {
    expect(score, what).toBeTypeOf("number");
    expect(Math.abs(score - wanted), `${what}: ${score}, not ${wanted}`).toBeLessThan(
      0.001 * Math.max(1, Math.abs(wanted)),
    );
  };
  const shape = ({ n_train, n_validation, chosen }) => ({ n_train, n_validation, chosen });
  expect(report.folds.map(shape)).toEqual(answer.folds.map(shape));
  for (const [round, { scores }] of answer.folds.entries()) {
    for (const metric in scores)
      near(report.folds[round].scores[metric], scores[metric], `${metric} of round ${round}`);
  }
  for (const metric in answer.summary)
    near(report.summary[metric].mean, answer.summary[metric].mean, `mean ${metric}`);
}
