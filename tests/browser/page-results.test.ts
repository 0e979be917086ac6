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

test("small folds lead with the pooled score, and time order gives a reason for having no interval", async () => {
  const { lab, write, run, unfold } = partsOf(await open("lab.html"));
  const settings = (cv) => `data = read_csv("diabetes.csv")\ntarget = "progression"\ncv = ${cv}\nepochs = 5
model = nn.Sequential(nn.LazyLinear(1))`;
  await write(settings("KFold(40)"));
  const { pooled } = (await run()).summary.r2;
  await unfold("How sure");
  const statistics = lab.locator("[data-panel=statistics]");
  expect(await lab.locator(".totals").innerText()).toMatch(/^Pooled r2: .*\nMean r2: /);
  expect(await statistics.locator("tbody tr").first().locator("b").innerText()).toBe(pooled.toFixed(3));
  expect(await statistics.innerText()).toContain("t, on a log scale");

  await write(settings("TimeSeriesSplit(3)"));
  await run();
  await statistics
    .getByText("There is no interval for r2. Rows in time order depend on each other")
    .waitFor();
  expect(await statistics.innerText()).not.toMatch(/–|Quote the score/);
});

test("on a phone, a comparison's winner comes first and needs no scrolling", async () => {
  const { page, lab, write, run } = partsOf(await open("lab.html"));
  await page.setViewportSize({ width: 360, height: 740 });
  await write(`data = blobs()\noptimizer = Adam(lr=choice(0.00001, 0.0001, 0.05))\nepochs = 5
model = nn.Sequential(nn.LazyLinear(3))`);
  expect((await run()).comparison.best).toBe(2);
  const table = lab.getByRole("group", { name: "Candidates" });
  const { x, width } = await table
    .locator("tbody tr")
    .first()
    .getByText("best", { exact: true })
    .boundingBox();
  expect(x + width).toBeLessThan(360);
  expect(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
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
    .getByRole("group", { name: "The choice in each fold" })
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

test("a script that needs a cleaned table comes with it", async () => {
  const { lab, pick, unfold, button, download } = partsOf(await open("lab.html"));
  await pick("Sorted iris");
  await unfold("Take it with you");
  await button("Copy as Python").click();
  const label = (await lab.getByRole("button", { name: /^Save iris\.cleaned-\w+\.csv$/ }).innerText()).trim();
  expect(await download("Save cross_validate.py")).toContain(label.replace("Save ", ""));
  const lines = (await download(label)).trimEnd().split("\n");
  expect([lines.length, lines[1]]).toEqual([151, "5.1,3.5,1.4,0.2,setosa"]);
});

test("training that diverges says so and gives no score, and its fix runs", async () => {
  const { lab, write, run, unfold } = partsOf(await open("lab.html"));
  await write(`data = read_csv("diabetes.csv")\ntarget = "progression"\noptimizer = SGD(lr=5)
model = nn.Sequential(nn.LazyLinear(8), nn.ReLU(), nn.LazyLinear(8), nn.LazyLinear(1))`);
  expect((await run()).summary.r2.mean).toBe(null);
  await lab.getByText("Fold 1: training diverged, so there is no score").waitFor();
  await unfold("How sure");
  expect(await lab.getByRole("row", { name: /^Mean/ }).innerText()).not.toMatch(/\d/);
  expect(await lab.getByRole("status").textContent()).toContain("no score");
  expect(await lab.locator("fold-results").textContent()).not.toMatch(/NaN|Infinity|null/);
  expect(await lab.locator("fold-results figure").count()).toBe(0);
  await lab.locator(".notes .message", { hasText: "Training diverged" }).getByRole("button").click();
  await expect.poll(() => lab.evaluate(({ settings }) => settings)).not.toContain("lr=5)");
});

test("a job past a limit is refused by the limit's name, and the last result stays", async () => {
  const { lab, write, run, settings } = partsOf(await open("lab.html"));
  await run();
  const text = await settings();
  for (const [from, to, limit] of [
    [/k = 5\n.*/, "cv = LeavePOut(40)", /folds/],
    [/\b16\b/g, "900_000_000", /weights/],
  ]) {
    await write(text.replace(from, to));
    await expect(run()).rejects.toThrow(limit);
    expect(await lab.getByRole("alert").innerText()).toMatch(limit);
    await lab.getByText("Mean accuracy: 0.980").waitFor();
  }
  expect((await write(text).then(run)).folds).toHaveLength(5);
});
