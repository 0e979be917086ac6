// An author's own site, built by the command and read in a browser.

import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { expect, onTestFinished, test } from "vitest";
import { useBuilds } from "../build";
import { startSite } from "./harness";

const { build, lesson, write } = useBuilds();
const LESSON = `# Mine

\`\`\`foldlab
data = read_csv("iris.csv")
cv = KFold(2)
\`\`\`

\`\`\`quiz
How many rows validate?
- [if validation_rows == 75] Seventy-five
- [if validation_rows == 3] Three
  Half of {{rows}}.
\`\`\`
`;

test("a lesson's own table, ahead of a bundled one, feeds its playground and its keys", async () => {
  write("iris.csv", `x,y\n${"1,a\n3,b\n".repeat(3)}`);
  const server = createServer(sirv(build("site", lesson("mine", LESSON)).path)).listen(0, "127.0.0.1");
  const [{ browser, close }] = await Promise.all([startSite(), once(server, "listening")]);
  onTestFinished(() => close().then(() => void server.close()));
  const address = `http://127.0.0.1:${server.address().port}/`;

  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(address);
  expect(await plain.locator("main").innerText()).toMatch(
    /cv = KFold\(2\).*validate\?.*Seventy-five\s+Three/s,
  );

  const page = await browser.newPage({ serviceWorkers: "block" });
  const engines = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && engines.push(request.url()));
  await page.goto(address);
  await page.getByText("6 rows, 2 folds").waitFor();
  expect([engines.length, await page.getByText("How many rows validate?").count()]).toEqual([1, 1]);
  await page.getByRole("radio", { name: "Three" }).check();
  await page.getByText("Correct. Half of 6.").waitFor();
  expect(engines.length).toBe(2);
});
