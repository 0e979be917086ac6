import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { useBuilds } from "../build";
import { useSite } from "./harness";
import { retype } from "./page-parts";
import { buttonOf, expectAccessible, PHONE, QUIZ, questionsOf, tabTo } from "./quiz-parts";

const open = useSite();
const { build, lesson } = useBuilds();
let page = "";

beforeAll(() => {
  const markdown = QUIZ.replace("How many times", "id: once\nHow many times");
  page = readFileSync(`${build("site", lesson("folds", markdown)).path}/index.html`, "utf8");
});

/** The built page, put beside the run-time that is already served. */
function openLesson({ before, ...options } = {}) {
  return open("practice.html", {
    ...options,
    serviceWorkers: "block",
    async before(tab) {
      await tab.route("**/practice.html", (route) => route.fulfill({ contentType: "text/html", body: page }));
      await tab.addInitScript(() => {
        globalThis.marks = [];
        addEventListener("fold-mark", ({ detail }) => globalThis.marks.push(detail));
      });
      await before?.(tab);
    },
  });
}

test("each kind of question is answered by keyboard, marked, announced, and there after a reload", async () => {
  const tab = await openLesson(PHONE);
  const { question, radio, field, editor, verdict, numbers } = questionsOf(tab);
  const press = async (target, key) => {
    await tabTo(target);
    await tab.keyboard.press(key);
  };
  const [[n, k], [rows], [folds]] = [await numbers(2), await numbers(3), await numbers(4)];

  await press(radio(1, "Five times"), "Space");
  await verdict(1).getByText("Not quite. That counts the rounds.").waitFor();
  await tab.keyboard.press("ArrowDown");
  await verdict(1).getByText("Correct. Each row belongs to one fold.").waitFor();

  await field(2).fill("many");
  await press(field(2), "Enter");
  await verdict(2).getByText("“many” is not a number.").waitFor();
  await field(2).fill(`${n - n / k},0`);
  await press(field(2), "Enter");
  await verdict(2).getByText("Correct.").waitFor();

  await radio(3, rows % 2 ? "Yes" : "No").check();
  expect([await verdict(3).innerText(), await question(3).locator("fold-lab").count()]).toEqual(["", 0]);
  await press(buttonOf(question(3))("Run and see"), "Enter");
  await verdict(3).getByText("Not quite.").waitFor();
  await question(3).getByText("Finished 2 folds.").waitFor();

  await press(buttonOf(question(4))("Check my settings"), "Enter");
  await verdict(4).getByText("The rows are still in order.").waitFor();
  await retype(editor(4), `data = range(24)\nk = ${folds}\ncv = KFold(k, shuffle=True)`);
  expect(await verdict(4).innerText()).toBe("");
  await press(buttonOf(question(4))("Check my settings"), "Enter");
  await verdict(4).getByText("Correct.").waitFor();
  await expectAccessible(tab);

  const marks = await tab.evaluate(() => globalThis.marks);
  expect(marks.map(({ correct }) => correct)).toEqual([false, true, true, false, false, true]);
  const answer = { variant: 0, reply: { option: 1 } };
  expect(marks[1]).toEqual({ id: "once", answer, correct: true, points: 1, restored: false });
  expect(marks[2]).toMatchObject({ points: 2, answer: { reply: { number: n - n / k } } });

  await tab.reload();
  await expect
    .poll(() => tab.evaluate(() => globalThis.marks.filter(({ restored }) => restored).length))
    .toBe(4);
  expect(await numbers(2)).toEqual([n, k]);
  expect(await editor(4).innerText()).toContain(`k = ${folds}`);
  for (const number of [1, 2, 4]) expect(await verdict(number).innerText()).toMatch(/^Correct\./);
});

test("an answer stored by version 1 opens, and one that the page gives takes its place", async () => {
  const key = "foldlab:answer:1:/some/course/folds:once";
  const stored = '{"variant":0,"entry":1,"isChecked":true}';
  const before = (tab) =>
    tab.addInitScript((entries) => Object.assign(localStorage, entries), {
      [key]: stored,
      "foldlab:seed:1": '{"seed":1234}',
    });
  const tab = await openLesson({ before });
  const { question, radio, verdict, numbers } = questionsOf(tab);
  await verdict(1).getByText("Correct.").waitFor();
  expect(await numbers(4)).toEqual([6]);

  const give = (number, answer) =>
    question(number).evaluate(
      (element, json) => element.setAttribute("data-answer", json),
      JSON.stringify(answer),
    );
  await give(1, { variant: 0, reply: { option: 0 } });
  await give(2, { variant: 0, reply: { number: 45 } });
  await verdict(1).getByText("That counts the rounds.").waitFor();
  await verdict(2).getByText("Correct.").waitFor();
  expect(await numbers(2)).toEqual([60, 4]);
  await radio(1, "Never").check();
  expect(await tab.evaluate((key) => localStorage.getItem(key), key)).toBe(stored);
});

test("a prediction's playground keeps its edits, and has Undo and Reset", async () => {
  const tab = await openLesson();
  const { question, radio, numbers } = questionsOf(tab);
  const [button, lab] = [buttonOf(question(3)), question(3).locator("fold-lab")];
  const settings = () => lab.evaluate(({ settings }) => settings);
  const [rows] = await numbers(3);
  await radio(3, "Yes").check();
  await button("Run and see").click();
  await retype(lab.getByRole("textbox", { name: "Settings" }), "data = range(9)");
  await tab.reload();
  await expect.poll(settings).toBe("data = range(9)");
  await button("Reset").click();
  await expect.poll(settings).toContain(`range(${rows})`);
  await button("Undo").click();
  await expect.poll(settings).toBe("data = range(9)");
});
