// The teacher's page makes the same files as the command.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { FORMATS } from "../../www/publish/formats";
import { useBuilds } from "../build";
import { useSite } from "./harness";
import { retype } from "./page-parts";
import { download, questionsOf } from "./quiz-parts";

const open = useSite();
const { build, lesson, write: save } = useBuilds();
const QUIZ = readFileSync("tests/node/fixtures/awkward.md", "utf8").replace(/^# .*/, "# awkward");

test("the four downloads need no terminal, and the teacher hears what a format left out", async () => {
  const page = await open("teach.html");
  await retype(page.getByRole("textbox", { name: "Quiz text" }), QUIZ);
  await page.getByText(/6 questions, .* No mistakes found/).waitFor();
  const fromPage = (format) => download(page, FORMATS[format].label);
  const fromCommand = (format) => readFileSync(build(format, lesson("awkward", QUIZ)).path);

  for (const format of ["gift", "qti"]) expect(await fromPage(format)).toEqual(fromCommand(format));
  await page.getByText(/Question 4 is left out: .* QTI cannot/).waitFor();

  // A browser's gzip need not give Node's bytes.
  const texts = (zip) =>
    Object.entries(unzipSync(zip)).map(([path, bytes]) => [
      path,
      path.endsWith(".bin") || Buffer.from(bytes).toString(),
    ]);
  expect(texts(await fromPage("scorm"))).toEqual(texts(fromCommand("scorm")));

  const file = save("from-page.html", await fromPage("html"));
  const { field, verdict } = questionsOf(await open(pathToFileURL(file).href, { offline: true }));
  await field(3).fill("0.98");
  await field(3).press("Enter");
  await verdict(3).getByText("Correct.").waitFor();
});
