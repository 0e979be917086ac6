// On your-data.html the pickers show what the text says, and Run scores the table that is on the screen.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useSite } from "./harness";
import { CLINIC, partsOf, retype } from "./page-parts";

const open = useSite();

/** Twelve wards of five rows. `change` may spoil a row's cells. */
function wards(change = (cells, _row) => cells) {
  const rows = Array.from({ length: 60 }, (_, row) => {
    const dose = (row * 13) % 17;
    return change([`w${row % 12}`, 20 + ((row * 7) % 50), dose, dose > 8 ? "ill" : "well"], row);
  });
  return [["ward", "age", "dose", "outcome"], ...rows].join("\n");
}
const withCell = (column, cell) => wards((cells, row) => (row === 9 ? cells.with(column, cell) : cells));
const rowsOf = ({ folds }) => folds[0].n_train + folds[0].n_validation;

async function withFile(name, content) {
  const parts = partsOf(await open("your-data.html"));
  const picker = (label) => parts.lab.getByLabel(label, { exact: true });
  await parts.openFile(name, content);
  await picker("Target").waitFor();
  return { ...parts, picker };
}

test("Run before a target is picked asks for one, and the example's score is gone", async () => {
  const { lab, run, openFile } = partsOf(await open("your-data.html"));
  expect(rowsOf(await run())).toBe(891);
  await openFile("clinic.csv", CLINIC);
  await expect(run()).rejects.toThrow(/target/);
  expect(await lab.getByText(/^Mean accuracy|891 rows/).count()).toBe(0);
});

test("a corrected file keeps the picks and the edits, and is the one that is scored", async () => {
  const { editor, settings, picker, predict, openFile, run } = await withFile("wards.csv", withCell(0, ""));
  await predict("outcome");
  await picker("Group").selectOption("ward");
  await expect(run()).rejects.toThrow(/ward/);
  const edited = `${await settings()}# mine`;
  await retype(editor, edited);

  await openFile("wards.csv", wards());
  const report = await run();
  expect(rowsOf(report)).toBe(60);
  expect(await settings()).toBe(edited);
  expect(edited).toMatch(/^groups = "ward"/m);
  expect(await picker("Group").inputValue()).toBe("ward");
});

test("a stray word is pointed out, and the corrected file is scored", async () => {
  const { predict, openFile, run } = await withFile("wards.csv", withCell(2, "twelve"));
  await predict("dose");
  await expect(run()).rejects.toThrow(/twelve/);
  await openFile("wards.csv", wards());
  expect(rowsOf(await run())).toBe(60);
});

test("the pickers follow the text, and picks keep the reader's lines", async () => {
  const { editor, settings, picker, predict, button, run } = await withFile("wards.csv", wards());
  await predict("outcome");
  await retype(editor, `${(await settings()).replace(/^epochs = \d+/m, "epochs = 3")}# mine\n`);
  await picker("Group").selectOption("ward");
  await picker("Time").selectOption("age");
  await picker("Time").selectOption("None");
  await run();
  const text = await settings();
  for (const line of [/^epochs = 3\b/m, /^# mine$/m, /^groups = "ward"/m]) expect(text).toMatch(line);

  await button("Undo").click();
  await expect.poll(() => picker("Time").inputValue()).toBe("age");
  await retype(editor, text.replace('groups = "ward"', 'groups = "age"'));
  await expect.poll(() => picker("Group").inputValue()).toBe("age");
  expect(await picker("Time").inputValue()).toBe("");

  await button("Reset").click();
  await expect.poll(settings).not.toMatch(/# mine|epochs = 3\b/);
  expect([await picker("Target").inputValue(), await picker("Group").inputValue()]).toEqual([
    "outcome",
    "age",
  ]);
});

test("a Time pick that cannot be used is in the text, and gives no score", async () => {
  const { lab, settings, picker, predict, run } = await withFile("wards.csv", wards());
  await predict("dose");
  await picker("Time").selectOption("outcome");
  await expect(run()).rejects.toThrow(/outcome/);
  expect(await settings()).toMatch(/^order_by = "outcome"/m);
  expect(await lab.getByText(/^Mean /).count()).toBe(0);
});

test("changing the sheet changes the text", async () => {
  const workbook = readFileSync("tests/node/fixtures/visits.xlsx");
  const { lab, settings, picker, button } = await withFile("visits.xlsx", workbook);
  const first = await picker("Sheet").inputValue();
  await picker("Sheet").selectOption("Sites");
  await lab.getByRole("cell", { name: "Oslo" }).waitFor();
  expect(await settings()).toContain('"Sites"');
  await button("Undo").click();
  await expect.poll(() => picker("Sheet").inputValue()).toBe(first);
});

test("an example says that it does not read the file, and the way back keeps the edits", async () => {
  const { lab, editor, settings, predict, pick, button } = await withFile("clinic.csv", CLINIC);
  await predict("outcome");
  const edited = `${await settings()}# mine`;
  await retype(editor, edited);
  await pick("Sorted iris");
  await lab.getByText("The settings below do not read this file").waitFor();
  expect(await lab.getByRole("group", { name: "First rows" }).count()).toBe(0);
  await button("Use it").click();
  await expect.poll(settings).toBe(edited);
});

test("Undo brings back the earlier file; after a reload it is asked for, and no bundled table stands in", async () => {
  const { page, lab, predict, openFile, button, run, settings } = await withFile("iris.csv", wards());
  await predict("outcome");
  const first = await settings();
  await openFile("other.csv", "a,b\n1,2\n3,4\n");
  await lab.getByText("2 rows, 2 columns. Kept").waitFor();
  await button("Undo").click();
  expect(rowsOf(await run())).toBe(60);
  await button("Redo").click();
  await lab.getByText("2 rows, 2 columns. Kept").waitFor();

  await page.reload();
  await lab.getByText("2 rows, 2 columns. Kept").waitFor();
  await button("Undo").click();
  await lab.getByText("which is not open").waitFor();
  await expect(run()).rejects.toThrow("There is no file named");
  await openFile("iris.csv", wards());
  expect(rowsOf(await run())).toBe(60);
  expect(await settings()).toBe(first);
});

const tableOf = (name) => readFileSync(`tests/defaults/tables/${name}.csv`);

test("a repeating identifier is picked as the group, and is no feature", async () => {
  const { picker, predict, run, settings } = await withFile("visits.csv", tableOf("repeated_patients"));
  await predict("y");
  const { summary, leaked } = await run();
  expect(Math.abs(summary.accuracy.mean - 0.5)).toBeLessThan(0.1);
  expect(leaked).toBe(false);
  expect(await picker("Group").inputValue()).toBe("patient_id");
  expect(await settings()).not.toContain('category("patient_id")');
});

test("a code for a missing value is asked about, and one click answers", async () => {
  const { button, predict, run, settings } = await withFile("levels.csv", tableOf("sentinel"));
  await predict("level");
  await expect(run()).rejects.toThrow(/-200 is far outside/);
  await button("Treat -200 as missing").click();
  await expect.poll(settings).toContain("na_values");
  expect((await run()).summary.r2.estimate).toBeGreaterThan(0.97);
});
