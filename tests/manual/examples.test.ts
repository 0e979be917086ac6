// Every fenced example of the manual, but for those that tests/peers/manual.test.ts runs.

import { expect, test } from "vitest";
import { examplesOf, testExamplesOf } from "./examples";
import { PAGES, PYTORCH_PAGES } from "./pages";
import { commandsIn, NOT_RUN } from "./shell";

testExamplesOf(PAGES.filter((page) => !PYTORCH_PAGES.includes(page)));

test("each reason not to run a command is still needed", () => {
  const shown = PAGES.flatMap(examplesOf).filter(({ kind }) => kind === "sh");
  const commands = shown.flatMap(({ text }) => commandsIn(text));
  expect(NOT_RUN.filter(([pattern]) => !commands.some((command) => pattern.test(command)))).toEqual([]);
});
