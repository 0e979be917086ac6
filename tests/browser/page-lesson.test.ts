import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "vitest";
import { useSite } from "./harness";
import { partsOf } from "./page-parts";

const open = useSite();
const BLOBS = readFileSync("tests/recorded/examples/blobs.py", "utf8");

test("the lesson holds the blobs example, and gives no score away before Run", async () => {
  const { page, lab, settings, chart } = partsOf(await open());
  expect(await settings()).toBe(BLOBS);
  await lab.getByText("5 trainings").waitFor();
  expect(await page.getByText(/0\.9[678]|accuracy \d/).count()).toBe(0);

  await page.getByRole("button", { name: "Run" }).click();
  await lab.getByText("Mean accuracy: 0.980").waitFor();
  expect(await lab.getByText(/^Fold \d: accuracy/).count()).toBe(5);
  expect(await chart("Scores").getAttribute("aria-label")).toContain("from 0.967 to 1.000");
  expect(await chart("Loss").getAttribute("aria-label")).toContain("5 folds");
  expect(await chart("Decision boundaries").getAttribute("aria-label")).toContain("fold 1, 1; fold 2, 0");
  expect(await lab.getByRole("status").textContent()).toContain("accuracy averages 0.980");
  expect(await lab.locator(".device").innerText()).toMatch(/on the CPU.*\.$/s);
  for (const name of ["Run", "Stop"]) expect(await page.getByRole("button", { name }).count()).toBe(1);
  expect(await page.getByLabel("Settings").count()).toBe(1);
});

test("the rotation can be stepped through, in both directions", async () => {
  const rotation = (await open()).locator("fold-rotation");
  await expect.poll(() => rotation.locator("p").innerText()).toContain("rows 0 to 5");
  await rotation.getByRole("button", { name: "Previous fold" }).click();
  expect(await rotation.locator("p").innerText()).toContain("fold 5, rows 24 to 29");
  await rotation.getByRole("button", { name: "Fold 2" }).click();
  await rotation.getByRole("button", { name: "Next fold" }).click();
  expect(await rotation.locator("p").innerText()).toContain("fold 3, rows 12 to 17");
});

test("the exercise explains each wrong answer, and shows its tally only once answered", async () => {
  const exercise = (await open()).locator("fold-exercise");
  const tally = exercise.locator(".tally text");
  await exercise.getByText("In 5-fold cross-validation, how many times does each row validate?").waitFor();
  expect(await exercise.getByRole("img").count()).toBe(0);

  const feedback = new Set();
  for (const name of ["Five times", "Never", "Once per epoch"]) {
    await exercise.getByRole("radio", { name }).check();
    feedback.add(await exercise.getByRole("status").innerText());
  }
  expect([...feedback]).toEqual(Array(3).fill(expect.stringContaining("Not quite")));
  await exercise.getByRole("radio", { name: "Exactly once" }).check();
  expect(await exercise.getByRole("status").innerText()).toContain("Correct");
  await expect.poll(() => tally.allTextContents()).toEqual(Array(30).fill("1"));

  await exercise.getByLabel("another splitter").selectOption({ label: "RepeatedKFold" });
  await expect.poll(() => tally.count()).toBe(0);
  expect(await exercise.getByRole("radio", { checked: true }).count()).toBe(0);
  await exercise.getByRole("radio", { name: /three times/i }).check();
  expect(await exercise.getByRole("status").innerText()).toContain("Correct");
  await expect.poll(() => tally.allTextContents()).toEqual(Array(30).fill("3"));

  await exercise.getByLabel("another splitter").selectOption({ label: "TimeSeriesSplit" });
  await expect.poll(() => tally.count()).toBe(0);
  await exercise.getByRole("radio").first().check();
  await expect.poll(() => tally.allTextContents()).toEqual([...Array(5).fill("0"), ...Array(25).fill("1")]);
});

test("an element made by a script works before it is in the page, and a second run supersedes the first", async () => {
  const page = await open();
  const seen = await page.evaluate(async () => {
    const lab = document.createElement("fold-lab");
    lab.textContent = "\n    data = range(6)\n      # indented\n    cv = KFold(3)\n  ";
    const inline = lab.settings;
    const first = lab.run().catch((error) => error.name);
    lab.settings = "data = range(6)\ncv = KFold(2)";
    const { folds } = await lab.run();
    lab.settings = "data = range(6)\ncv = KFold(7)";
    const diagnostics = await lab.run().catch((error) => error.diagnostics.length);
    return { inline, first: await first, folds: folds.length, diagnostics };
  });
  const inline = "data = range(6)\n  # indented\ncv = KFold(3)\n";
  expect(seen).toEqual({ inline, first: "AbortError", folds: 2, diagnostics: 1 });
});

test("settings assigned before the element is defined are kept", async () => {
  const before = (page) =>
    page.addInitScript(() => {
      document.addEventListener("readystatechange", () => {
        if (document.readyState === "interactive")
          document.querySelector("fold-lab").settings = "data = range(12)";
      });
    });
  const { lab, editor } = partsOf(await open("", { before }));
  await lab.getByText("12 rows").waitFor();
  expect(await editor.innerText()).toBe("data = range(12)");
});

test.each([
  ["light", 1280],
  ["dark", 360],
])("in %s at %i px, nothing scrolls sideways and axe finds no fault", async (colorScheme, width) => {
  const { page, lab, run, write, unfold, chart } = partsOf(
    await open("", { colorScheme, viewport: { width, height: 800 } }),
  );
  await run();
  for (const title of ["How sure", "Where does it go wrong", "Take it with you"]) await unfold(title);
  await page.getByRole("radio").first().check();
  await write(BLOBS.replace("KFold", "Kfold"));
  await lab.getByRole("button", { name: "Line 4" }).waitFor();
  await chart("ROC curves").waitFor();

  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("in a host page's flex row, the lab takes the row's width", async () => {
  const page = await open();
  const width = await page.evaluate(() => {
    document.body.innerHTML =
      '<div style="display: flex; width: 500px"><fold-lab>data = range(6)</fold-lab></div>';
    return document.querySelector("fold-lab").offsetWidth;
  });
  expect(width).toBe(500);
});
