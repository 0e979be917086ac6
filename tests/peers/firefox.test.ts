// Firefox: the first lesson from a site, offline and as a single file, and a quiz from teacher to gradebook.

import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { isOnDemand } from "../../www/offline/manifest";
import { makeLink } from "../../www/share/link";
import { filesIn, startHost, under } from "../browser/hosts";
import { useBuilds } from "../build";
import { startFirefox } from "./firefox";

const { build } = useBuilds();
const DIST = filesIn("dist");
const pages = [];
const errors = [];
let browser = null;

beforeAll(async () => {
  browser = await startFirefox();
});
afterEach(async () => {
  for (const page of pages.splice(0)) await page.close();
  expect(errors.splice(0)).toEqual([]);
});
afterAll(() => browser.close());

async function open(address) {
  const page = await browser.newPage();
  pages.push(page);
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(address);
  return page;
}

/** `>>>` reaches into shadow roots. */
const textOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((one) => one.textContent).join("\n"));
const shown = (page, selector) => expect.poll(() => textOf(page, selector), { timeout: 60_000 });

async function press(page, selector, text) {
  await shown(page, selector).toContain(text);
  for (const one of await page.$$(selector)) {
    if ((await one.evaluate(({ textContent }) => textContent.trim())) === text) return one.click();
  }
  throw new Error(`No ${selector} reads "${text}".`);
}

async function readRunAndAnswer(page) {
  expect(await page.$eval("h1", ({ textContent }) => textContent)).toBe("K-fold cross-validation");
  await shown(page, "fold-rotation >>> p").toContain("rows 0 to 5");

  await press(page, "fold-lab >>> button", "Run");
  await shown(page, "fold-lab >>> fold-results >>> *, fold-lab >>> fold-results").toContain(
    "Mean accuracy: 0.980",
  );
  const charts = () =>
    page.$$eval("fold-lab >>> svg[role=img]", (all) => all.map((one) => one.ariaLabel).join());
  await expect.poll(charts).toMatch(/from 0\.967 to 1\.000.*fold 1, 1; fold 2, 0/s);

  await press(page, "fold-exercise >>> label", "Never");
  await shown(page, "fold-exercise >>> [role=status]").toContain("Not quite.");
  await press(page, "fold-exercise >>> label", "Exactly once");
  await shown(page, "fold-exercise >>> [role=status]").toContain("Correct.");
}

test("the first lesson works from a site, and again once the site is out of reach", async () => {
  const host = await startHost(under("course", DIST));
  const page = await open(`${host.url}course/`);
  await readRunAndAnswer(page);

  const wanted = Object.keys(JSON.parse(DIST.get("offline.json")).files).filter((path) => !isOnDemand(path));
  const kept = () =>
    page.evaluate(async () => {
      const keys = await (await caches.open((await caches.keys())[0])).keys();
      return keys.map(({ url }) => new URL(url).pathname.replace("/course/", ""));
    });
  await expect.poll(kept, { timeout: 60_000 }).toEqual(expect.arrayContaining(wanted));
  await pages.pop().close();

  host.isDown = true;
  await readRunAndAnswer(await open(`${host.url}course/`));
});

test("the first lesson works as a single file, and so does a question that the engine marks", async () => {
  const { path } = build("html", "www/lessons/01-rotation.md", "tests/node/fixtures/awkward.md");
  const page = await open(pathToFileURL(path).href);
  await readRunAndAnswer(page);

  await page.goto(`${pathToFileURL(path)}?lesson=awkward`);
  await (await page.waitForSelector("[data-id=score] >>> input")).type("0.98\n");
  await shown(page, "[data-id=score] >>> [role=status]").toContain("Correct.");
});

test("a student answers a quiz from its link, and the teacher's page marks the code", async () => {
  const text = "# Sums\n\n```quiz\nTwo and two?\n\nanswer: 4\n```\n";
  const host = await startHost(DIST);
  const student = await open(await makeLink(`${host.url}quiz.html`, { kind: "quiz", text }));
  await (await student.waitForSelector("fold-quiz >>> input")).type("Zoë\n");
  await (await student.waitForSelector("fold-question >>> input")).type("4");
  await press(student, "fold-quiz >>> button", "Get my code");
  await shown(student, "fold-quiz >>> .code").toMatch(/QZ2/);
  const [code] = (await textOf(student, "fold-quiz >>> .code")).match(/QZ2[\w-]+/);

  const teacher = await open(`${host.url}teach.html`);
  await (await teacher.waitForSelector("main >>> .cm-content")).click();
  await teacher.keyboard.down("Control");
  await teacher.keyboard.press("a");
  await teacher.keyboard.up("Control");
  await teacher.keyboard.type(text);
  await shown(teacher, "main >>> p").toContain("1 question,");
  await (await teacher.waitForSelector("main >>> #codes")).type(code);
  await shown(teacher, "main >>> tr").toMatch(/Zoë\s*1/);
});
