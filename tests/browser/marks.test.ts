// What happens around a class: corrected quizzes, changed answers, shared devices and typing mistakes.

import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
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
  start,
  teacherOf,
} from "./quiz-parts";

const open = useSite();
const teacher = async (options) => teacherOf(await open("teach.html", options));
const fence = (body) => `\`\`\`quiz\n${body}\n\`\`\`\n`;
const rows = async (page) =>
  (await page.getByRole("group", { name: "Marks" }).locator("tbody tr").allInnerTexts()).map((row) =>
    row.trim().split(/\s+/).join(" "),
  );

async function take(text, name, ...answers) {
  const page = await open(`quiz.html${await fragmentOf(text)}`, PHONE);
  await start(page, name);
  for (const [at, typed] of answers.entries())
    await questionsOf(page)
      .field(at + 1)
      .fill(typed);
  return { page, code: await handIn(page) };
}

function workbook(...sheets) {
  const each = (write) => sheets.map((text, at) => write(at + 1, text)).join("");
  const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const links = (inside) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${inside}</Relationships>`;
  const parts = [
    ["_rels/.rels", links(`<Relationship Id="r0" Type="${kinds}/officeDocument" Target="xl/workbook.xml"/>`)],
    [
      "xl/workbook.xml",
      `<workbook ${main} xmlns:r="${kinds}"><sheets>${each((n) => `<sheet name="Class ${n}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    ],
    [
      "xl/_rels/workbook.xml.rels",
      links(
        each((n) => `<Relationship Id="r${n}" Type="${kinds}/worksheet" Target="worksheets/sheet${n}.xml"/>`),
      ),
    ],
    ...sheets.map((text, at) => [
      `xl/worksheets/sheet${at + 1}.xml`,
      `<worksheet ${main}><sheetData>${text && `<row r="1"><c r="A1" t="inlineStr"><is><t>${text}</t></is></c></row>`}</sheetData></worksheet>`,
    ]),
  ];
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)])));
}

test("two classes, a corrected typo, a corrected key and a changed answer make one right gradebook", async () => {
  const first = `# Shares\n\n${fence("The mean of 80% and 90%, in per cent?\nanswer: 85")}${fence("How much valdiates in five folds?\nanswer: 25%")}`;
  const second = first.replace("valdiates", "validates");
  const { page, editor, checked, button, codes } = await teacher();
  for (const text of [first, second]) {
    await retype(editor, text);
    await expect
      .poll(() => page.getByLabel("Link to the quiz").inputValue())
      .toContain(await fragmentOf(text));
    await button("Copy the link").click();
  }
  const ann = await take(first, "An", "80", "20");
  await buttonOf(ann.page)("Change my answers").click();
  await questionsOf(ann.page).field(1).fill("85%");
  await ann.page.getByLabel("Your name").fill("Ann");
  const changed = await handIn(ann.page);
  const bo = await take(second, "Bo", "17/20", "0,2");

  await retype(editor, second.replace("25%", "20%"));
  await checked(2);
  await page.reload();
  await drop(codes, "classes.xlsx", workbook(`${changed} ${ann.code}`, "", bo.code));
  await page.getByText("2 hand-ins, with a mean of 1.5 out of 2.").waitFor();
  expect(await rows(page)).toEqual(["Ann 2 85% 20", "Bo 1 17/20 0,2"]);
  await page
    .getByRole("list", { name: "Replaced by a later code" })
    .getByText("An handed in again")
    .waitFor();
  await page.getByText("What was typed").first().click();
  expect(await page.getByRole("list", { name: "Typed for question 1" }).innerText()).toMatch(/17\/20\s+Bo/);
  await page.setViewportSize(PHONE.viewport);
  await expectAccessible(page);

  // A question that cannot be read does not stop the marking.
  await retype(editor, second.replace("25%", "20%").replace("answer: 85", "answer: 85 +"));
  await page.getByText("Those questions are marked as they were handed out.").waitFor();
  await expect.poll(async () => (await rows(page)).map((row) => row.split(" ")[1])).toEqual(["2", "1"]);
});

test("a mistake that would show the key keeps the quiz from being handed out, and a quiz file shows no key", async () => {
  const { page, editor, checked } = await teacher();
  await retype(editor, SMALL.replace("answer: 4", "answer: 4\nexplanation: Four."));
  await page.getByText("Did you mean explain:").waitFor();
  expect(await page.getByLabel("Link to the quiz").count()).toBe(0);
  await retype(editor, SMALL);
  await checked(1);
  const buffer = await download(page, "Save the quiz file");
  expect(buffer.toString()).not.toMatch(/answer|Two and two/);
  const phone = await open("quiz.html", PHONE);
  await phone.locator("input[type=file]").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await start(phone, "Al");
  await phone.getByText("Two and two?").waitFor();
});

test("each quiz has its own Undo, a double click deletes one, and an unsaved quiz says so", async () => {
  const before = (page) =>
    page.addInitScript(() => {
      navigator.storage.persist = async () => Object.assign(window, { isPersisted: true }).isPersisted;
    });
  const { page, editor, button } = await teacher({ before });
  const [picker, toolbar] = [page.getByLabel("Quiz", { exact: true }), page.locator(".toolbar").first()];
  const own = () => picker.locator("optgroup[label=Yours] option").allInnerTexts();
  await retype(editor, SMALL);
  await page.getByText("This quiz has never been saved to a file.").waitFor();
  expect(await page.evaluate(() => window.isPersisted)).toBe(true);
  await download(page, "Save");
  await page.getByText("saved to a file").waitFor({ state: "detached" });
  await picker.selectOption("new");
  await retype(editor, SMALL.replace("Small", "Other"));

  await picker.selectOption({ label: "Small" });
  await retype(editor, "# Oops");
  await page.getByText("Your latest changes have not been saved").waitFor();
  await page.reload();
  await buttonOf(toolbar)("Undo").click();
  await expect.poll(own).toEqual(["Small", "Other"]);
  await buttonOf(toolbar)("Redo").click();
  await expect.poll(own).toEqual(["Oops", "Other"]);
  await editor.press("ControlOrMeta+z");
  await expect.poll(own).toEqual(["Small", "Other"]);

  await button("Delete").dblclick();
  expect(await own()).toEqual(["Other"]);
  await picker.selectOption({ label: "Other" });
  await button("Delete").click();
  for (const _ of [1, 2]) await buttonOf(page.getByRole("alert"))("Undo").first().click();
  await page.reload();
  await expect.poll(own).toEqual(["Small", "Other"]);
});

test("a newcomer is told whose quiz is open, and handing over leaves nothing of any quiz", async () => {
  const { page } = await take(SMALL, "Ada", "4");
  await page.evaluate((hash) => void Object.assign(location, { hash }), await fragmentOf(QUIZ));
  await page.getByRole("heading", { name: "Folds" }).waitFor();
  await start(page, "Ada");
  await questionsOf(page).radio(1, "Once").check();
  await handIn(page);
  await buttonOf(page)("See how I did").click();
  await retype(questionsOf(page).editor(3), "data = range(9)");
  await page.reload();
  expect((await page.getByText("Ada has handed in this quiz.").boundingBox()).y).toBeLessThan(200);
  await buttonOf(page)("Let someone else take the quiz").click();
  await page.getByText("Small, by Ada").waitFor();
  await expectAccessible(page);
  await buttonOf(page)("Erase them and start again").click();
  await buttonOf(page)("Start").waitFor();
  expect(await page.evaluate(() => [localStorage, sessionStorage].flatMap(Object.keys))).toEqual([]);
});

test("a review gives no count until it is final, and a wrong fix is not told that it worked", async () => {
  const fix =
    "Make 3 folds.\nsettings:\n  data = range(12)\n  cv = KFold(2)\ngoal: rounds == 3\nexplain: Now there are three.";
  const page = await open(`quiz.html${await fragmentOf(SMALL + fence(fix))}`);
  await start(page, "Al");
  await questionsOf(page).field(1).fill("4");
  await retype(questionsOf(page).editor(2), "data = range(12)\ncv = KFold(4)\n");
  await handIn(page);
  await page.locator("fold-quiz").evaluate(({ shadowRoot }) => {
    window.counts = new Set();
    const note = () => counts.add(/Right answers: \d/.exec(shadowRoot.textContent)?.[0]);
    new MutationObserver(note).observe(shadowRoot, { subtree: true, childList: true, characterData: true });
  });
  await buttonOf(page)("See how I did").click();
  await page.getByText("Right answers: 1 of 2.").waitFor();
  expect(await page.evaluate(() => [...counts].filter(Boolean))).toEqual(["Right answers: 1"]);
  expect(await questionsOf(page).verdict(2).innerText()).toBe(
    "Not quite. The goal is rounds == 3, and rounds is 4.",
  );
});

test("what the first release stored for a teacher and for a student opens whole", async () => {
  const recorded = JSON.parse(readFileSync("tests/browser/classroom-version-1.json", "utf8"));
  const holding = (stored) => ({
    before: (page) =>
      page.addInitScript((stored) => {
        for (const area in stored) if (window[area].length === 0) Object.assign(window[area], stored[area]);
      }, stored),
  });
  // Di changed "Once" to "Never". The teacher then reworded question 3, and made "Never" the key.
  const { page, button } = await teacher(holding(recorded.teacher));
  await page.getByText("1 hand-in, with a mean of 1.0 out of 5.").waitFor();
  await download(page, "Save");
  await page.reload();
  await page.getByText("1 hand-in, with a mean of 1.0 out of 5.").waitFor();
  await button("Save version 1").waitFor();

  const phone = await open("quiz.html", holding(recorded.student));
  await phone.getByRole("link", { name: "Folds and rounds" }).click();
  await phone.getByText("QZ104-4NX50-J80R7-SABB0-03R87").waitFor();
  await buttonOf(phone)("See how I did").click();
  await phone.getByText("Right answers: 1 of 6.").waitFor();
});
