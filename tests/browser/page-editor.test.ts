import { expect, test } from "vitest";
import { useSite } from "./harness";
import { partsOf } from "./page-parts";

const open = useSite();

test("the diagram follows the typing, and the slider rewrites the text", async () => {
  const { page, lab, editor, settings } = partsOf(await open());
  await editor.fill("data = range(12)\nk = 3  # folds\ncv = KFold(n_splits=k)");
  await lab.getByText("12 rows, 3 folds").waitFor();

  await lab.getByRole("slider").focus();
  for (let press = 0; press < 4; press++) await page.keyboard.press("ArrowRight");
  await lab.getByText("12 rows, 7 folds").waitFor();
  expect(await settings()).toBe("data = range(12)\nk = 7  # folds\ncv = KFold(n_splits=k)");
  expect(await editor.innerText()).toContain("k = 7");
});

test("a mistake is underlined and explained, leaves the last result, and is fixed in one click", async () => {
  const { lab, editor, settings, run, button } = partsOf(await open());
  const good = await settings();
  await run();
  await editor.fill(good.replace("KFold", "Kfold"));
  await button("Run").click();

  const alert = lab.getByRole("alert");
  await expect.poll(() => alert.innerText()).toMatch(/Line 4.*Kfold.*KFold/s);
  expect(await lab.locator(".cm-lintRange-error").innerText()).toBe("Kfold");
  expect(await lab.getByText("Mean accuracy: 0.980").isVisible()).toBe(true);
  expect(await lab.getByText("Outdated").isVisible()).toBe(true);

  await alert.getByRole("button").last().click();
  expect(await settings()).toBe(good);
  await expect.poll(() => alert.innerText()).toBe("");
  expect(await lab.locator(".cm-lintRange-error").count()).toBe(0);
  expect(await lab.getByText("Outdated").count()).toBe(0);
});

test("on a phone, Run after a typo brings the message into view, and no field is small enough to zoom", async () => {
  const { page, lab, write, settings, button } = partsOf(
    await open("lab.html", { viewport: { width: 360, height: 400 }, hasTouch: true, isMobile: true }),
  );
  await lab.getByRole("slider").waitFor();
  await write((await settings()).replace("KFold", "Kfold"));
  const message = lab.getByRole("alert").getByRole("code");
  await message.waitFor();
  await button("Run").evaluate((run) => run.scrollIntoView({ block: "start" }));
  expect((await message.boundingBox()).y).toBeLessThan(0);
  await button("Run").tap();
  await expect.poll(async () => (await message.boundingBox()).y).toBeGreaterThanOrEqual(0);

  await button("Share").click();
  await lab.getByLabel("Link", { exact: true }).waitFor();
  const sizes = await page
    .locator("input, select, textarea, [contenteditable]")
    .evaluateAll((fields) => fields.map((field) => Number.parseFloat(getComputedStyle(field).fontSize)));
  expect(Math.min(...sizes)).toBe(16);
});

test("after an edit, the last run's files are not offered beside the new text's script", async () => {
  const { lab, write, settings, run, button, unfold } = partsOf(await open("lab.html"));
  await run();
  await unfold("Take it with you");
  await button("Report (JSON)").waitFor();
  await write((await settings()).replace("k = 5", "k = 3"));
  await lab.getByText("Run again to download").waitFor();
  expect(await lab.getByRole("button", { name: /^(Report|Predictions) / }).count()).toBe(0);
  await button("Undo").click();
  await button("Report (JSON)").waitFor();
});

test("an error in text that has since been corrected is never shown", async () => {
  const { page, lab, editor } = partsOf(await open());
  await editor.fill("data = range(");
  await editor.fill("data = range(40)");
  await lab.getByText("40 rows").waitFor();
  // Longer than the pause for which a complaint is held back.
  await page.waitForTimeout(700);
  expect(await lab.getByRole("alert").innerText()).toBe("");
});

test("completion finishes a name, and hovering explains one", async () => {
  const { page, lab, editor, settings } = partsOf(await open());
  await editor.getByText("KFold").hover();
  await expect.poll(() => lab.locator(".hover-help").innerText()).toContain("n_splits");

  await editor.fill("data = range(12)\ncv = ");
  await page.keyboard.type("TimeSer");
  await lab.getByRole("option", { name: "TimeSeriesSplit" }).click();
  expect(await settings()).toMatch(/\ncv = TimeSeriesSplit\(.*\)$/);
});

test("picking an example and Reset can each be undone", async () => {
  const { page, editor, settings, pick, button } = partsOf(await open());
  const original = await settings();
  await editor.fill("data = range(9)");

  await pick("Sorted iris");
  expect(await settings()).toContain("iris.csv");
  await button("Undo").click();
  expect(await settings()).toBe("data = range(9)");

  await button("Reset").click();
  expect(await settings()).toBe(original);
  await editor.focus();
  await page.keyboard.press("ControlOrMeta+z");
  expect(await settings()).toBe("data = range(9)");
});

test("every example in the picker makes sense to the engine", async () => {
  const { lab, pick, write } = partsOf(await open());
  const titles = await lab.getByLabel("Example").locator("option:enabled").allTextContents();
  expect(titles.length).toBeGreaterThan(10);
  for (const title of titles) {
    await write("data = range(7)");
    await lab.getByText(": 7 rows").waitFor();
    await pick(title);
    await lab.getByText(": 7 rows").waitFor({ state: "detached" });
    expect(await lab.getByRole("alert").innerText(), title).toBe("");
  }
});

test("the keyboard alone runs the lab, and Tab leaves the editor", async () => {
  const { page, lab, editor, settings, button } = partsOf(await open());
  const original = await settings();
  await lab.getByRole("slider").waitFor();
  await editor.focus();
  await page.keyboard.press("Control+Enter");
  await lab.getByText("Mean accuracy").waitFor();

  for (let press = 0; press < 3; press++) await page.keyboard.press("Tab");
  expect(await button("Run").evaluate((element) => element.matches(":focus"))).toBe(true);
  expect(await settings()).toBe(original);
});

test("Enter after a finished word starts a new line", async () => {
  const { page, lab, editor, settings } = partsOf(await open());
  await editor.fill("data = blobs()\nbatch_size = ");
  await page.keyboard.type("Non");
  await lab.getByRole("listbox").waitFor();
  await page.keyboard.type("e");
  await lab.getByRole("listbox").waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  expect(await settings()).toBe("data = blobs()\nbatch_size = None\n");
});
