import { expect, test } from "vitest";
import { useSite } from "./harness";
import { partsOf } from "./page-parts";

const open = useSite();

test("the interval is called approximate, beside the tutorial formula that is called too narrow", async () => {
  const { lab, run, unfold } = partsOf(await open());
  const { interval } = (await run()).summary.accuracy;
  await unfold("How sure");
  const row = (name) => lab.getByRole("row", { name }).innerText();
  expect(await row("approximate")).toContain(`${interval.low.toFixed(3)} to ${interval.high.toFixed(3)}`);
  expect(await row("too narrow")).toContain("0.966 to 0.994");
});

test("a note's fix rewrites the text and runs it", async () => {
  const { lab, run, pick, settings } = partsOf(await open());
  await pick("Reused weights");
  await run();
  expect(await lab.getByText("Leaked", { exact: true }).isVisible()).toBe(true);
  await lab
    .locator(".notes .message", { hasText: /weights/ })
    .getByRole("button")
    .click();
  await lab.getByText("Leaked", { exact: true }).waitFor({ state: "detached" });
  expect(await settings()).not.toContain("fresh_model = False");
});

test("a comparison and a nested run say what they cost, and what came of each candidate", async () => {
  const { lab, run, pick, chart } = partsOf(await open());
  await pick("Compare models");
  await lab.getByText("40 trainings").waitFor();
  const { comparison } = await run();
  expect(await lab.getByText(comparison.verdict).first().isVisible()).toBe(true);
  expect(await lab.getByRole("group", { name: "Candidates" }).locator("tbody tr").count()).toBe(4);
  await chart("Paired differences").waitFor();

  await pick("Nested search");
  await lab.getByText("95 trainings").waitFor();
  const { folds, choices } = await run();
  const chosen = await lab
    .getByRole("group", { name: "What each round chose" })
    .locator("code")
    .allTextContents();
  expect(chosen).toEqual(folds.map((fold) => choices[fold.chosen]));
});

test("predictions, the report and a chart can be saved", async () => {
  const { page, run, unfold, download, chart } = partsOf(await open());
  const report = await run();
  await unfold("Take it with you");
  expect((await download("Predictions (CSV)")).trim().split("\n")).toHaveLength(151);
  const predictions = JSON.parse(await download("Predictions (JSON)"));
  expect(predictions.filter(({ actual, predicted }) => actual === predicted)).toHaveLength(147);
  expect(predictions[149]).toMatchObject({ fold: 5, row: 149, probabilities: { length: 3 } });
  expect(await download("Report (CSV)")).toContain("accuracy");
  expect(JSON.parse(await download("Report (JSON)")).summary).toEqual(report.summary);

  for (const heading of ["The folds", "Scores", "Decision boundaries"]) {
    await chart(heading).waitFor();
    const svg = await download(`Save as SVG: ${heading}`);
    expect(svg).not.toMatch(/var\(|currentColor/);
    const root = await page.evaluate((text) => {
      const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
      return parsed.querySelector("parsererror")?.textContent ?? parsed.documentElement.namespaceURI;
    }, svg);
    expect(root).toBe("http://www.w3.org/2000/svg");
  }
});

test("the scripts are copied without a run", async () => {
  const { page, lab, unfold, button, download } = partsOf(
    await open("", { permissions: ["clipboard-read", "clipboard-write"] }),
  );
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await unfold("Take it with you");
  await button("Copy as Python").click();
  await lab.getByText("Copied").waitFor();
  expect(await clipboard()).toContain("import torch");
  expect(await download("Save cross_validate.py")).toBe(await clipboard());
  await button("Copy as a Ray script").click();
  await expect.poll(clipboard).toContain("import ray");
});

test("a long run shows its progress and its results so far", async () => {
  const { lab, write, button, chart } = partsOf(await open());
  await write(
    "data = blobs(per_class=400)\ncv = LeaveOneOut()\nmodel = nn.Sequential(nn.Linear(2, 3))\nepochs = 100",
  );
  await button("Run").click();
  await lab.getByText(/Training on the CPU, \d+% · about .* left/).waitFor();
  await lab
    .getByText(/^Fold \d+: accuracy/)
    .first()
    .waitFor();
  await chart("Loss").waitFor();
  await button("Stop").click();
  expect(await lab.getByRole("status").innerText()).toContain("Stopped");
  expect(await lab.getByRole("progressbar").count()).toBe(0);
});

test("a job too large for the page offers the Ray script", async () => {
  const { lab, write } = partsOf(await open());
  await write(
    "data = blobs()\nmodel = nn.Sequential(nn.Linear(2, 4000), nn.Linear(4000, 4000), nn.Linear(4000, 3))",
  );
  await lab.getByRole("alert").getByRole("button", { name: "Copy as a Ray script" }).click();
  await expect.poll(() => lab.getByRole("alert").innerText()).toContain("import ray");
});
