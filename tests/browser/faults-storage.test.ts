// Storage that is full or blocked, and two tabs that share it.

import { describe, expect, test } from "vitest";
import { answerOf, expectAgreement } from "../recorded";
import { useSite } from "./harness";
import { CLINIC, partsOf, retype } from "./page-parts";
import { buttonOf, download, fragmentOf, handIn, questionsOf, SMALL, start } from "./quiz-parts";

const open = useSite();

async function leaveNoRoom(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 1 });
}

const FAULTS = {
  // As a browser does when it is told to block all cookies.
  blocked: (page) =>
    page.addInitScript(() => {
      const get = () => {
        throw new DOMException("Denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
        Object.defineProperty(window, name, { get });
      for (const name of ["serviceWorker", "locks"]) {
        const refuse = async () => get();
        Object.assign(navigator[name], { register: refuse, request: refuse });
      }
    }),
  async full(page) {
    await page.evaluate(() => {
      for (const area of [localStorage, sessionStorage]) {
        for (let size = 1 << 23, key = 0; size >= 1; key++) {
          try {
            area.setItem(key, "x".repeat(size));
          } catch {
            size >>= 1;
          }
        }
      }
    });
    await leaveNoRoom(page);
  },
};

describe.each(Object.keys(FAULTS))("with storage %s", (fault) => {
  async function visit(path) {
    const page = await open("runtime.json", { waits: false, serviceWorkers: "allow" });
    await FAULTS[fault](page);
    await page.goto(new URL(path, page.url()).href);
    return page;
  }

  test("a lesson runs and marks, and says what it cannot keep", async () => {
    const { page, lab, editor, settings, run, chart } = partsOf(await visit("index.html"));
    await retype(editor, `${await editor.waitFor().then(settings)}# mine`);
    await lab.getByText("cannot keep your edits").waitFor();
    expectAgreement(await run(), answerOf("blobs"));
    await chart("Scores").waitFor();
    await page.locator("fold-exercise").getByRole("radio").first().check();
    await page.getByText("cannot store your answer").waitFor();

    await page.goto(new URL("groups.html", page.url()).href);
    const question = page.locator("fold-question[data-kind=choice]:not([data-predict])").first();
    await question.getByRole("radio").first().check();
    await question.getByText(/Correct\.|Not quite\./).waitFor();
    await question.getByText("cannot store your answer").waitFor();
  });

  test("the reader's file is scored, and is reported as not saved", async () => {
    const { lab, openFile, predict, run } = partsOf(await visit("your-data.html"));
    await openFile("clinic.csv", CLINIC);
    await predict("outcome");
    await lab.getByText("will not keep it past a reload").waitFor();
    expect((await run()).classes).toEqual(["ill", "well"]);
  });

  test("a student hands in, and a teacher marks and loses no quiz by opening another", async () => {
    const page = await visit(`quiz.html${await fragmentOf(SMALL)}`);
    await start(page, "Al");
    await questionsOf(page).field(1).fill("4");
    await page.getByText("Keep this page open until your teacher has your code.").waitFor();
    const code = await handIn(page);

    await page.goto(new URL("teach.html", page.url()).href);
    await retype(page.getByRole("textbox", { name: "Quiz text" }), SMALL);
    await page.getByText("cannot store your quiz").waitFor();
    for (const label of ["A new quiz", "Small"])
      await page.getByLabel("Quiz", { exact: true }).selectOption({ label });
    expect((await download(page, "Save")).toString()).toBe(SMALL);
    await page.getByLabel("Hand-in codes").fill(code);
    await page.getByText("1 hand-in, with a mean of 1.0 out of 1.").waitFor();
    await page.getByText("cannot store these codes").waitFor();
  });
});

async function withFile(page, name) {
  const parts = partsOf(page);
  await parts.openFile(name, CLINIC);
  await parts.lab.locator(".file").getByText(name).waitFor();
  await parts.predict("outcome");
  await expect.poll(parts.settings).toContain(name);
  return parts;
}

async function anotherTab({ page }) {
  const tab = partsOf(await page.context().newPage());
  await tab.page.goto(page.url());
  await tab.lab.getByLabel("Target").waitFor();
  return tab;
}

async function note({ editor, settings, run }, words) {
  await retype(editor, `${await settings()}\n# ${words}`);
  await run();
}

async function reloaded({ page, lab, settings, run }) {
  await page.reload();
  await lab.getByLabel("Target").waitFor();
  await run();
  return settings();
}

test("two tabs edit the settings of one file, and each reloads with its own", async () => {
  const first = await withFile(await open("your-data.html"), "clinic.csv");
  const second = await anotherTab(first);
  await note(first, "first");
  await note(second, "second");
  expect(await reloaded(first)).toMatch(/# first$/);
  expect(await reloaded(second)).toMatch(/# second$/);
});

test("a tab whose file another has replaced says so, runs on, and spoils nothing of the other's", async () => {
  const first = await withFile(await open("your-data.html"), "clinic.csv");
  const second = await withFile((await anotherTab(first)).page, "other.csv");
  await first.lab.getByText("will not keep it past a reload").waitFor();
  await note(first, "first");
  await first.button("Forget this file").click();
  expect(await reloaded(await anotherTab(second))).toContain("other.csv");
});

test("two tabs of the teacher's page carry on from each other's edits", async () => {
  const first = await open("teach.html");
  const editor = (page) => page.getByRole("textbox", { name: "Quiz text" });
  await retype(editor(first), SMALL);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await retype(editor(second), SMALL.replace("Small", "Renamed"));
  await editor(first).getByText("# Renamed").waitFor();
  await buttonOf(first)("A number").click();
  await second.getByText(/2 questions, .* No mistakes found/).waitFor();
  await second.getByRole("heading", { name: "Renamed" }).waitFor();
});
