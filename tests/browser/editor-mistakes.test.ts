// A learner's mistakes in lesson 1, each typed, read, corrected by its fix and undone.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useSite } from "./harness";
import { partsOf, retype } from "./page-parts";

const open = useSite();
const BLOBS = readFileSync("www/lessons/01-rotation.md", "utf8").match(
  /```foldlab name=clouds\n(.*?)```/s,
)[1];

test("each typing mistake is named, and its fix can be undone", async () => {
  const { lab, editor, button, settings } = partsOf(await open());
  const cases = [
    ["std=0.6", "std=0,6", "The comma in 0,6 makes it two numbers.", "Change to 0.6"],
    ["(2, 16)", "(2, 16", "after Linear is never closed.", "Add )"],
    ["k = 5\ncv", ">>> k = 5\n>>> cv", "is a prompt of the Python console.", "Remove the prompts"],
    ["# all rows", "// all rows", "does not start a comment in Python.", "Change to #"],
    [
      "seed = 1\n",
      "seed = 1\nscores = cross_val_score(model, X, y, cv=5)\n",
      "Run does the work",
      "Remove the line",
    ],
  ];
  for (const [right, wrong, message, fix] of cases) {
    const typed = BLOBS.replace(right, wrong);
    await retype(editor, typed);
    await lab.getByRole("alert").getByText(message).waitFor();
    await button(fix).click();
    await expect.poll(settings).toBe(BLOBS);
    await editor.press("ControlOrMeta+z");
    await expect.poll(settings).toBe(typed);
  }
});

test("ten folds typed in place of k are run", async () => {
  const { lab, editor, button } = partsOf(await open());
  await retype(editor, BLOBS.replace("n_splits=k", "n_splits=10"));
  await button("Run").click();
  await lab.getByText("is not used: the run has n_splits=10.").waitFor();
  expect(await lab.getByText(/^Fold \d+: accuracy/).count()).toBe(10);
});

test.each([1280, 360])("at %i px, several fixes stand together below their message", async (width) => {
  const { page, lab, editor, settings } = partsOf(await open("", { viewport: { width, height: 800 } }));
  await retype(editor, `${BLOBS}scores = cross_val_score(model, X, y, cv=10, scoring="balanced_accuracy")\n`);
  const fixes = lab.getByRole("alert").getByRole("button", { name: /^Remove the line/ });
  await expect.poll(() => fixes.count()).toBe(2);
  const [message, hint] = await Promise.all(
    [".problems .message", ".problems .hint"].map((part) => lab.locator(part).boundingBox()),
  );
  for (const fix of await fixes.all()) {
    const { x, y, width } = await fix.boundingBox();
    expect(y).toBeGreaterThanOrEqual(hint.y + hint.height);
    expect(x + width).toBeLessThanOrEqual(message.x + message.width);
    expect(
      await fix.evaluate((one) => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight),
    ).toBe(true);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  await fixes.last().click();
  await expect.poll(settings).toContain("k = 10\ncv = KFold(n_splits=k)");
});

test("the GPU is offered only where there is one, and an adapter without info does not end the run", async () => {
  const withAdapter = (adapter) => (page) =>
    page.addInitScript((found) => {
      Object.defineProperty(navigator, "gpu", { value: { requestAdapter: async () => found } });
    }, adapter);
  const without = partsOf(await open("", { before: withAdapter(null) }));
  await without.run();
  await without.lab.getByText(/^Took .* on the CPU/).waitFor();
  expect(await without.button("Try the GPU").count()).toBe(0);

  // The workers have no adapter, so the run ends on the CPU.
  const { lab, run, button } = partsOf(await open("", { before: withAdapter({}) }));
  await run();
  await button("Try the GPU").click();
  await lab.getByText(/WebGPU failed to start|The settings ask for the GPU/).waitFor();
  await lab.getByText("Mean accuracy: 0.980").waitFor();
});
