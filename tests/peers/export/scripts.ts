// Saves exported scripts, and holds what they print against foldlab's own report.

import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { exportScript } from "../../../lib/index.js";

export const execute = promisify(execFile);

/** The folder gets the reader's files only if the script has no cleaned copy. */
export async function saveScript(folder, { settings, files = {} }, to) {
  const { script, cleaned } = await exportScript(settings, to, { files });
  await mkdir(folder, { recursive: true });
  const tables = cleaned ? [[cleaned.name, cleaned.text]] : Object.entries(files);
  for (const [name, text] of [["script.py", script], ...tables]) await writeFile(join(folder, name), text);
  return { script, cleaned };
}

const SCORE = /(?<=[a-z\d]:? )-?\d+\.\d+(?:e[-+]?\d+)?/g;

/** The same words, and each score within 0.001 (relative, above 1) of foldlab's printed one. */
export function expectSameLines(printed, report) {
  const wanted = linesOf(report);
  const lines = printed.replace(/^LEAKED.*\n/, "").replace(/(On all rows, .*\n)?Saved model\..*\n$/, "");
  expect(printed.startsWith("LEAKED")).toBe(report.leaked);
  expect(lines.replace(SCORE, "#")).toBe(wanted.replace(SCORE, "#"));
  const scores = (text) => (text.match(SCORE) ?? []).map(Number);
  const got = scores(lines);
  for (const [index, score] of scores(wanted).entries()) {
    const gap = Math.abs(got[index] - score) / Math.max(1, Math.abs(score));
    expect(gap, `${lines}\n${wanted}`).toBeLessThan(0.001 + 1e-9);
  }
}

function linesOf({ lines, candidates, comparison }) {
  if (!candidates) return `${lines.join("\n")}\n`;
  const each = candidates.flatMap(({ folds }, index) => [
    lines[index],
    ...folds.map(({ line }) => `  ${line}`),
  ]);
  return `${each.join("\n")}\nBest: ${candidates[comparison.best].label}\n`;
}
