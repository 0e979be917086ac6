import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { useSite } from "./harness";
import { retype } from "./page-parts";
import {
  buttonOf,
  download,
  drop,
  expectAccessible,
  fragmentOf,
  handIn,
  PHONE,
  QUIZ,
  questionsOf,
  SMALL,
  scan,
  start,
  tabTo,
  teacherOf,
} from "./quiz-parts";

const open = useSite();
const teacher = async () => teacherOf(await open("teach.html"));
const file = (name, buffer) => ({ name, mimeType: "text/plain", buffer: Buffer.from(buffer) });

/** Works each answer out from the numbers on the student's own screen. Null skips a question. */
async function answer(page, [first, second, third, fourth]) {
  const { radio, field, editor, numbers } = questionsOf(page);
  const [[n, k], [rows], [folds]] = [await numbers(2), await numbers(3), await numbers(4)];
  if (first !== null) await radio(1, first ? "Once" : "Never").check();
  if (second !== null) await field(2).fill(String(second ? n - n / k : n / k));
  if (third !== null) await radio(3, (rows % 2 === 0) === third ? "Yes" : "No").check();
  const cv = `KFold(${folds + (fourth ? 0 : 1)}, shuffle=True)`;
  if (fourth !== null) await retype(editor(4), `data = range(24)\ncv = ${cv}\n`);
  return `${n} ${k}`;
}

test("a teacher writes a quiz, 30 students answer their own variants, and the gradebook is right", async () => {
  const { page, editor, checked, codes } = await teacher();
  await retype(editor, QUIZ);
  await checked(4);
  const link = await page.getByLabel("Link to the quiz").inputValue();

  const awkward = ["Zoë Ñúñez", 'Lee, "Jo"', "<b>Bo</b>", "=1+1", "李明"];
  const students = Array.from({ length: 30 }, (_, at) => ({
    name: awkward[at] ?? `Student ${at}`,
    marks: [1, 3, 9, 27].map((place) => [true, false, null][Math.floor((at * 11) / place) % 3]),
  }));
  const [lines, variants] = [[], new Set()];
  let phone = null;
  for (const [at, { name, marks }] of students.entries()) {
    // Starting a browser is slow, so fifteen pass each phone along.
    if (at % 15 === 0) phone = await open(`quiz.html${new URL(link).hash}`, PHONE);
    else {
      await buttonOf(phone)("Let someone else take the quiz").click();
      await buttonOf(phone)("Erase them and start again").click();
    }
    await start(phone, name);
    variants.add(await answer(phone, marks));
    const code = await handIn(phone);
    lines.push(`2/1/27 9:${at};ja;${at % 2 ? code : code.toLowerCase().replaceAll("-", " ")}`);
  }
  expect(variants.size).toBeGreaterThan(5);

  const typo = lines[1].replace(/.$/, (last) => (last === "A" ? "B" : "A"));
  const form = ["\ufeffZeit;Schön?;Code", ...lines, lines[3], typo].join("\r\n");
  await page.locator("fold-marking input[type=file]").setInputFiles(file("names.csv", "Name\nAl"));
  await page.getByText("There are no hand-in codes in names.csv.").waitFor();
  await drop(codes, "form.csv", Buffer.from(form, "utf16le"));
  await page.getByText("Marked 30 codes. 2 not counted.").waitFor();
  expect(await page.getByRole("list", { name: "Duplicates" }).innerText()).toContain(
    "=1+1 has the same code on line 5",
  );
  expect(await page.getByRole("list", { name: "Unreadable" }).innerText()).toMatch(
    /Line 33\s+It is mistyped/,
  );

  const cells = ({ marks }) => marks.map((mark, at) => (mark === null ? '""' : mark * [1, 2, 1, 1][at]));
  const score = (student) => cells(student).reduce((sum, cell) => sum + (Number(cell) || 0), 0);
  const quoted = (name) => `"${name.replace(/^=/, "'=").replaceAll('"', '""')}"`;
  const csv = (await download(page, "Download the gradebook (CSV)")).toString();
  expect(csv.trimEnd().split("\n").slice(1)).toEqual(
    students.map((one) => [quoted(one.name), score(one), 5, score(one) * 20, ...cells(one), '""'].join()),
  );
  const column = (place) =>
    page.getByRole("group", { name: "Marks" }).locator(`td:nth-child(${place})`).allInnerTexts();
  expect(await column(1)).toEqual(students.map(({ name }) => name));
  expect(await column(2)).toEqual(students.map((one) => String(score(one))));
  const count = (mark) => String(students.filter(({ marks }) => marks[0] === mark).length);
  const tally = page.getByRole("table", { name: "Answers to question 1" }).locator("td:last-child");
  expect(await tally.allInnerTexts()).toEqual(["0", count(true), count(false), count(null)]);
  await expectAccessible(page);
  await page.setViewportSize(PHONE.viewport);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);

  // The version that was handed out still marks its class, after the quiz is reworded.
  await retype(editor, QUIZ.replace("Never", "Twice"));
  await page.reload();
  await page.getByText("Marked 30 codes.").waitFor();
  await page.getByRole("columnheader", { name: "Q1 (version 1)" }).waitFor();
}, 600_000);

test("a student works by keyboard, and loses nothing to a reload, a cut link or another quiz", async () => {
  const fragment = await fragmentOf(QUIZ);
  const page = await open(`quiz.html${fragment}`, { ...PHONE, colorScheme: "dark" });
  const [{ radio, field, editor, verdict, numbers }, button] = [questionsOf(page), buttonOf(page)];
  const go = (hash) => page.evaluate((hash) => void Object.assign(location, { hash }), hash);
  const type = async (target, ...keys) => {
    await tabTo(target);
    for (const key of keys) await page.keyboard.press(key);
  };
  await type(page.getByLabel("Your name"), "Enter");
  await page.getByRole("alert").getByText("Type your name.").waitFor();
  await expectAccessible(page);
  await type(page.getByLabel("Your name"), "A", "l", "Enter");
  const drawn = await numbers(2);
  await type(radio(1, "Five times"), "ArrowDown");
  await type(field(2), "x");
  await type(editor(4), "#");
  await type(button("Get my code"), "Enter");
  await page.getByText("Question 2: “x” is not a number.").waitFor();
  expect(await verdict(1).innerText()).toBe("");
  await expectAccessible(page);
  await field(2).fill("1");

  await go(await fragmentOf(SMALL));
  await page.getByRole("heading", { name: "Small" }).waitFor();
  await start(page, "Bo");
  await field(1).fill("4");
  await go(fragment.slice(0, -9));
  await page.getByRole("alert").getByText("This link is cut off").waitFor();
  expect(await field(1).inputValue()).toBe("4");
  await page.reload();
  await page.getByRole("alert").getByText("Your earlier answers are still here").waitFor();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Folds" }).click();
  expect(await numbers(2)).toEqual(drawn);
  expect([await radio(1, "Once").isChecked(), await field(2).inputValue()]).toEqual([true, "1"]);
  expect(await editor(4).innerText()).toContain("#");

  const code = await handIn(page);
  expect(await radio(1, "Never").isDisabled()).toBe(true);
  await type(button("Change my answers"), "Enter");
  await field(2).fill("2");
  const changed = await handIn(page);
  expect(changed).not.toBe(code);
  await type(button("See how I did"), "Enter");
  await page.reload();
  await page.getByText(changed).waitFor();
  await verdict(1).getByText("Correct. Each row belongs to one fold.").waitFor();
  await verdict(2)
    .getByText(`Not quite. The answer is ${drawn[0] - drawn[0] / drawn[1]}.`)
    .waitFor();
  await page.getByText("Right answers: 1 of 4.").waitFor();
  await verdict(3).getByText("Not answered.").waitFor();
  expect(await button("Change my answers").count()).toBe(0);
  await expectAccessible(page);
});

test("two tabs of one quiz keep one set of answers", async () => {
  const first = await open(`quiz.html${await fragmentOf(SMALL)}`);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.getByLabel("Your name").waitFor();
  await start(first, "Al");
  await questionsOf(first).field(1).fill("4");
  await second.getByText("You have answered 1 of 1.").waitFor();
  await first.getByText(await handIn(second)).waitFor();
});

test("a quiz file opens as text, and nothing that it names is fetched before the student starts", async () => {
  const asked = [];
  const before = (page) => page.on("request", (request) => asked.push(request.url()));
  const page = await open("quiz.html", { before });
  const pick = (...contents) => page.locator("input[type=file]").setInputFiles(file(...contents));
  await pick("notes.md", "# Notes");
  await page.getByText("holds no questions").waitFor();
  await pick("broken.md", "```quiz\nWhich?\n\n- [ ] This\n- [ ] That\n```");
  await page.getByText(/has a mistake that its author must correct\. Line \d/).waitFor();
  const question =
    'How many <i>rows</i>? ![A plot](plot.png)\n\nsettings:\n  data = read_csv("iris.csv")\n  cv = KFold(3)';
  await pick(
    "rows.md",
    `# Rows <b>\n\n![A map](map.png)\n\n\`\`\`quiz\nvary: k = 1, 2\n{{k}}. ${question}\n\nanswer: rows\n\`\`\``,
  );
  await page.getByRole("heading", { name: "Rows <b>" }).waitFor();
  expect(asked.filter((url) => /iris.*csv/.test(url))).toEqual([]);
  await start(page, "Al");
  await page.reload();
  await page.locator("[aria-busy=false]").getByText("How many <i>rows</i>? A plot").waitFor();
  expect(asked.filter((url) => url.endsWith(".png"))).toEqual([]);
});

test("the teacher's page shows mistakes by line, keeps every quiz, and projects only what will scan", async () => {
  const { page, editor, checked, button } = await teacher();
  const [picker, link] = [page.getByLabel("Quiz", { exact: true }), page.getByLabel("Link to the quiz")];
  await page.getByText("No phone can reach this address.").waitFor();
  await retype(editor, SMALL.replace("4", "{{four}}"));
  await page.getByRole("button", { name: /^Line \d$/ }).click();
  expect(await link.count()).toBe(0);
  await retype(editor, SMALL);
  await checked(1);
  await page.getByRole("group", { name: "Question 1 Two and two?" }).waitFor();

  await tabTo(button("Project the QR code"));
  await page.keyboard.press("Enter");
  expect((await page.getByRole("dialog").getByRole("img").boundingBox()).height).toBeGreaterThan(600);
  expect(await scan(page.getByRole("dialog").getByRole("img"))).toBe(await link.inputValue());
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  expect((await download(page, "GIFT")).toString()).toContain("Two and two?");

  for (const kind of ["Multiple choice", "A number", "Predict, then run", "Fix these settings"])
    await button(kind).click();
  await checked(5);
  await page.getByText("does not scan from the back of a room").waitFor();
  expect(await button("Project the QR code").count()).toBe(0);
  const text = (await download(page, "Save")).toString();

  const [name] = readdirSync("www/quizzes").map((path) => path.replace(".md", ""));
  await picker.selectOption(`bundled:${name}`);
  await expect.poll(() => link.inputValue()).toContain(`#bundled=1.${name}.`);
  const phone = await open(`quiz.html${new URL(await link.inputValue()).hash}`, PHONE);
  await start(phone, "Al");

  await picker.selectOption({ label: "Small" });
  await button("Delete").click();
  await page.getByRole("alert").getByRole("button", { name: "Undo" }).click();
  await page.reload();
  expect((await download(page, "Save")).toString()).toBe(text);

  await page.goto(pathToFileURL("dist/teach.html").href);
  await page.getByText("If you opened it from a file, no phone can reach it either. To publish").waitFor();
});

test("what version 1 stored still opens", async () => {
  const quiz = "# Old\n\n```quiz\nid: sum\nTwo and two?\n\nanswer: 4\n```\n";
  const sitting = {
    title: "Old",
    link: await fragmentOf(quiz),
    name: "Al",
    seed: 7,
    code: null,
    isReviewed: false,
  };
  const stored = {
    "foldlab:quiz:1:own:a": { text: quiz },
    "foldlab:open-quiz:1": { id: "own:a" },
    "foldlab:sitting:1:gyu7": sitting,
    "foldlab:answer:1:/some/course/quiz-gyu7-7:sum": { variant: 0, entry: "4", isChecked: false },
  };
  const before = (page) =>
    page.addInitScript((stored) => {
      for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
    }, stored);
  const page = await open("quiz.html", { before });
  await page.getByRole("link", { name: "Old" }).click();
  await page.getByText("You have answered 1 of 1.").waitFor();
  const code = await handIn(page);
  await page.evaluate((text) => sessionStorage.setItem("foldlab:codes:1", JSON.stringify({ text })), code);
  await page.goto(new URL("teach.html", page.url()).href);
  await page.getByText("1 hand-in, with a mean of 1.0 out of 1.").waitFor();
});
