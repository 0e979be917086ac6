// WebKit: the first lesson from a site and as a single file, recorded scores, and a quiz from student to gradebook.

import { pathToFileURL } from "node:url";
import { Key } from "selenium-webdriver";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { makeLink } from "../../www/share/link";
import { filesIn, startHost, under } from "../browser/hosts";
import { useBuilds } from "../build";
import { useFolder } from "../folder";
import { answerOf, expectAgreement, settingsOf } from "../recorded";
import { startWebKit } from "./webkit";

const { build } = useBuilds();
const { folder } = useFolder();
const DIST = filesIn("dist");
const PATIENT = { timeout: 60_000 };
let [browser, stop] = [null, null];

beforeAll(async () => {
  ({ browser, stop } = await startWebKit(folder));
  await browser.manage().setTimeouts({ script: 150_000 });
});
afterAll(() => stop?.());

/** The elements that match `selector` within those that match `host`, at any depth of shadow roots, with their text. */
const FIND = `
  const [host, selector] = arguments;
  const within = (root) =>
    [root, root.shadowRoot].flatMap((part) => [...(part?.children ?? [])]).flatMap((child) => [child, ...within(child)]);
  return within(document)
    .filter((one) => one.matches(host))
    .flatMap(within)
    .filter((one) => one.matches(selector))
    .map((element) => ({ element, text: element.ariaLabel ?? element.textContent.trim() }));`;

const find = (host, selector) => browser.executeScript(FIND, host, selector);
const textOf = async (host, selector) => (await find(host, selector)).map(({ text }) => text).join("\n");
const shown = (host, selector) => expect.poll(() => textOf(host, selector), PATIENT);

/** Waits for the first such element, or the first that reads `text`. */
async function element(host, selector, text) {
  const first = async () => (await find(host, selector)).find((one) => !text || one.text === text);
  return (await vi.waitUntil(first, PATIENT)).element;
}

async function press(host, selector, text) {
  await (await element(host, selector, text)).click();
}

async function type(host, selector, ...keys) {
  await (await element(host, selector)).sendKeys(...keys);
}

async function readRunAndAnswer() {
  await shown("body", "h1").toBe("K-fold cross-validation");
  await shown("fold-rotation", "p").toContain("rows 0 to 5");

  await press("fold-lab", "button", "Run");
  await shown("fold-results", "*").toContain("Mean accuracy: 0.980");
  await shown("fold-lab", "svg[role=img]").toMatch(/from 0\.967 to 1\.000.*fold 1, 1; fold 2, 0/s);

  await press("fold-exercise", "label", "Never");
  await shown("fold-exercise", "[role=status]").toContain("Not quite.");
  await press("fold-exercise", "label", "Exactly once");
  await shown("fold-exercise", "[role=status]").toContain("Correct.");
}

test("the first lesson works from a site", async () => {
  const host = await startHost(under("course", DIST));
  await browser.get(`${host.url}course/`);
  expect(await browser.executeScript("return navigator.vendor")).toBe("Apple Computer, Inc.");
  await readRunAndAnswer();
});

test.each(["titanic", "diabetes-repeated"])("%s gets its recorded scores", async (name) => {
  const host = await startHost(DIST);
  await browser.get(`${host.url}lab.html`);
  const run = "return import('./engine.js').then(({ run }) => run(arguments[0])).then(JSON.stringify)";
  expectAgreement(JSON.parse(await browser.executeScript(run, settingsOf(name))), answerOf(name));
});

test("the first lesson works as a single file, and so does a question that the engine marks", async () => {
  const { path } = build("html", "www/lessons/01-rotation.md", "tests/node/fixtures/awkward.md");
  await browser.get(pathToFileURL(path).href);
  await readRunAndAnswer();

  await browser.get(`${pathToFileURL(path)}?lesson=awkward`);
  await type("[data-id=score]", "input", "0.98", Key.RETURN);
  await shown("[data-id=score]", "[role=status]").toContain("Correct.");
});

test("a student answers a quiz from its link, and the teacher's page marks the code", async () => {
  const text = "# Sums\n\n```quiz\nTwo and two?\n\nanswer: 4\n```\n";
  const host = await startHost(DIST);
  await browser.get(await makeLink(`${host.url}quiz.html`, { kind: "quiz", text }));
  await type("fold-quiz", "input", "Zoe", Key.RETURN);
  await type("fold-question", "input", "4");
  await press("fold-quiz", "button", "Get my code");
  await shown("fold-quiz", ".code").toMatch(/QZ2/);
  const [code] = (await textOf("fold-quiz", ".code")).match(/QZ2[\w-]+/);

  await browser.get(`${host.url}teach.html`);
  await press("main", ".cm-content");
  await browser.actions().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL).perform();
  await browser.actions().sendKeys(text.replaceAll("\n", Key.RETURN)).perform();
  await shown("main", "p").toContain("1 question,");
  await type("main", "#codes", code);
  await shown("main", "tr").toMatch(/Zoe\s*1/);
});
