// The parts of the classroom's pages, found the way that a teacher or a student would find them.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import jsQR from "jsqr";
import { expect } from "vitest";
import { makeLink } from "../../www/share/link";

export const QUIZ = readFileSync("tests/classroom/quiz.md", "utf8");
export const PHONE = { viewport: { width: 360, height: 740 } };

export const buttonOf = (scope) => (name) => scope.getByRole("button", { name, exact: true });

export const SMALL = "# Small\n\n```quiz\nTwo and two?\n\nanswer: 4\n```\n";
export const fragmentOf = async (text) => new URL(await makeLink("http://a/", { kind: "quiz", text })).hash;

export async function start(page, name) {
  await page.getByLabel("Your name").fill(name);
  await buttonOf(page)("Start").click();
  await buttonOf(page)("Get my code").waitFor();
}

export async function handIn(page) {
  await buttonOf(page)("Get my code").click();
  return page.getByText(/^QZ2\w\w-[\w-]+$/).textContent();
}

export function questionsOf(page) {
  const question = (number) => page.locator("fold-question").nth(number - 1);
  return {
    question,
    radio: (number, name) => question(number).getByRole("radio", { name, exact: true }),
    field: (number) => question(number).getByLabel("Your answer"),
    editor: (number) => question(number).getByRole("textbox", { name: "Settings" }),
    verdict: (number) => question(number).locator(".question > [role=status]"),
    /** The numbers in the student's own wording, once it has arrived. */
    async numbers(number) {
      const prompt = question(number).locator("[aria-busy=false] .prompt");
      return (await prompt.innerText()).match(/\d+/g).map(Number);
    },
  };
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), buttonOf(page)(name).click()]);
  return Buffer.concat(await (await file.createReadStream()).toArray());
}

export async function drop(target, name, buffer) {
  const dataTransfer = await target.page().evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...buffer]],
  );
  await target.dispatchEvent("drop", { dataTransfer });
}

/** What a phone would read from a QR code. */
export async function scan(code) {
  const size = 400;
  const pixels = await code.evaluate(async (svg, size) => {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const canvas = new OffscreenCanvas(size, size).getContext("2d");
    canvas.drawImage(image, 0, 0, size, size);
    return canvas.getImageData(0, 0, size, size).data.join();
  }, size);
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), size, size)?.data;
}

export async function expectAccessible(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

/** Presses Tab until `target` has the focus. */
export async function tabTo(target) {
  await target.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element.matches(":focus"))) return;
    await target.page().keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}.`);
}

export function teacherOf(page) {
  const editor = page.getByRole("textbox", { name: "Quiz text" });
  const checked = (count) =>
    page.getByText(new RegExp(`${count} questions?, .* No mistakes found`)).waitFor();
  return { page, editor, checked, button: buttonOf(page), codes: page.getByLabel("Hand-in codes") };
}
