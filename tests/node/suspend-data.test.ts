import { expect, test } from "vitest";
import {
  doMarksFit,
  readAnswers,
  SUSPEND_CHARACTERS,
  writeAnswers,
} from "../../www/publish/runtime/suspend-data";

const VERSION_1 =
  "1.eJx1zTEKwjAYhuGrhM9FIUNRBAm46uARSoZYYwjGPyH5U5HSA3kOL6ZQBwc9wPO-bQv23cVygeRcrRzQm-wNMVQjkW0Kd6gBxTJ7cgUKXS-2Yp9jTYddDKf5eiHETDwfGEctW-R4-9FafbWoXo82Q22aSRTv6E3OJpS__5jYR4JaTiREcp8J1RC0fgGVlEP6";

/** Text that deflate cannot shrink, the same on every run. */
const noise = (seed, length) =>
  Array.from({ length }, (_, at) => Math.sin(seed * 1e4 + at + 1).toString(36)[6]).join("");
const answered = (count, reply, id = (at) => noise(at, 7)) =>
  new Map(
    Array.from({ length: count }, (_, at) => [
      id(at),
      { correct: at % 3 > 0, answer: { variant: (at * 37) % 1000, reply: reply(at) } },
    ]),
  );

test("what version 1 saved still opens", () => {
  expect(Object.fromEntries(readAnswers(VERSION_1))).toEqual({
    tickets: { correct: true, answer: { variant: 0, reply: { settings: "cv = GroupKFold(5)  # é" } } },
    rows: { correct: true, answer: { variant: 3, reply: { number: 80 } } },
    signs: { correct: false, answer: { variant: 0, reply: { option: 2 } } },
    long: { correct: true, answer: null },
  });
});

test("cut, foreign or newer data is refused rather than misread", () => {
  const texts = [VERSION_1.slice(0, -20), `3${VERSION_1.slice(1)}`, "1.", "{}"];
  expect(texts.map((text) => readAnswers(text))).toEqual(texts.map(() => null));
  expect(readAnswers("").size).toBe(0);
});

test("a hundred answers fit whole", () => {
  const kept = answered(100, (at) => (at % 2 ? { option: at % 4 } : { number: at / 8 }));
  const { text, isWhole } = writeAnswers(kept);
  expect([isWhole, readAnswers(text)]).toEqual([true, kept]);
});

test("past the limit the longest answers go first, and every mark stays", () => {
  const kept = answered(20, (at) => ({ settings: noise(at, 50 * at) }));
  const { text, isWhole } = writeAnswers(kept);
  const read = [...kept.keys()].map((id) => readAnswers(text).get(id));
  expect([isWhole, text.length <= SUSPEND_CHARACTERS]).toEqual([false, true]);
  expect(read.map(({ correct }) => correct)).toEqual([...kept.values()].map(({ correct }) => correct));
  expect(read.map(({ answer }) => (answer ? "a" : "-")).join("")).toMatch(/^a{8,}-+$/);
});

test("the limit holds even when the marks alone pass it", () => {
  const { text } = writeAnswers(
    answered(
      200,
      () => ({ option: 1 }),
      (at) => noise(at, 40),
    ),
  );
  expect(text.length).toBeLessThanOrEqual(SUSPEND_CHARACTERS);
  expect(readAnswers(text).size).toBeGreaterThan(50);
});

test("a package has room for the marks of 250 questions, and knows when it has not", () => {
  const keys = (count) => Array.from({ length: count }, (_, at) => `lesson-${at >> 4}/${noise(at, 7)}`);
  expect([250, 600].map((count) => doMarksFit(keys(count)))).toEqual([true, false]);
});
