// `--to html`, opened from file:// with the network switched off.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { afterEach, beforeAll, expect, test } from "vitest";
import { useBuilds } from "../build";
import { SOFTWARE_GPU, useSite } from "./harness";
import { DROPOUT, DROPOUT_ON_GPU } from "./networks";
import { partsOf } from "./page-parts";
import { SMALL } from "./quiz-parts";

const openSite = useSite(SOFTWARE_GPU);
const { build, lesson, write } = useBuilds();
const fence = (settings) => `\`\`\`foldlab\n${settings}\n\`\`\``;
const digits = (rows) =>
  `data = mnist(rows=${rows})\ncv = KFold(2)\nmodel = nn.Sequential(nn.Linear(784, 10))\nepochs = 1`;
const requests = [];
let built = null;

beforeAll(() => {
  write("my wards.csv", "age,ward\n31,a\n45,b\n52,a\n60,b\n28,a\n39,b\n");
  write("a plot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>');
  const own = [
    "# Wards </script> <!-- & $&",
    "![A plot](a%20plot.svg) Read [the exercise](01-rotation.md#exercise), not [this](elsewhere.html).",
    fence('data = read_csv("my wards.csv")  # </script></template>\ntarget = "ward"\ncv = KFold(3)'),
  ];
  const others = [lesson("wards", own.join("\n\n")), lesson("digits", `# Digits\n\n${fence(digits(100))}`)];
  built = build("html", "www/lessons/01-rotation.md", ...others);
});
afterEach(() => expect(requests.splice(0)).toEqual([]));

async function open(query = "", options = {}) {
  const address = pathToFileURL(built.path).href;
  const before = (page) => {
    page.on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(address))
        requests.push(request.url());
    });
    // A request that the page's policy stops would not be seen above.
    page.on("console", (message) => message.type() === "error" && requests.push(message.text()));
  };
  return partsOf(await openSite(address + query, { before, offline: true, ...options }));
}

test("the first lesson, its Run and its exercise work, in its own fonts", async () => {
  const { page, lab, button, chart } = await open();
  await button("Run").click();
  await lab.getByText("Mean accuracy: 0.980").waitFor();
  await chart("Decision boundaries").waitFor();
  const exercise = page.locator("fold-exercise");
  await exercise.getByRole("radio", { name: "Exactly once" }).check();
  await exercise.getByText("Correct.").waitFor();

  const loaded = () =>
    [...document.fonts].filter(({ status }) => status === "loaded").map(({ family }) => family);
  expect((await page.evaluate(loaded)).join()).toMatch(/Source Serif 4.*Source Sans 3.*JetBrains Mono/);
  expect(await button("Share").count()).toBe(0);

  await page.reload();
  await exercise.getByRole("radio", { name: "Exactly once", checked: true }).waitFor();
});

test("the lessons link to each other, and bring their own tables and images", async () => {
  const { page, lab } = await open();
  await page.getByRole("link", { name: "Wards" }).last().click();
  await lab.getByText("6 rows").waitFor();
  expect(await page.locator("h1").innerText()).toBe("Wards </script> <!-- & $&");
  expect(await page.title()).toContain("Wards </script> <!-- & $&");
  expect(await page.getByAltText("A plot").evaluate(({ naturalWidth }) => naturalWidth)).toBe(40);
  expect(await page.getByRole("link", { name: "this", exact: true }).count()).toBe(0);

  await page.getByRole("link", { name: "the exercise" }).click();
  await expect.poll(() => page.locator("h1").innerText()).toBe("K-fold cross-validation");
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(1000);
});

test("it holds the bundled tables and the digits that the lessons use, and says what it lacks", async () => {
  expect(built.stderr).toMatch(/digits\.md:\d+: .*MNIST/);
  const { lab, button, write, run } = await open("?lesson=digits");
  expect((await run()).folds.map(({ n_train }) => n_train)).toEqual([50, 50]);

  await write(`${readFileSync("tests/recorded/examples/iris-sorted.py", "utf8")}\ndevice = "gpu"`);
  const { summary, device } = await run();
  expect([summary.accuracy.mean, device.kind]).toEqual([0, "cpu"]);
  expect(device.reason).toContain("leaves out the GPU");

  await write(digits(2100));
  await button("Run").click();
  await lab.getByText("holds only as much of MNIST as they use").waitFor();
});

test("it holds the autodiff engine only if a lesson needs it, and otherwise says so", async () => {
  const { lab, button, write, settings } = await open();
  await write(DROPOUT);
  await button("Run").click();
  await lab.getByText("These settings need the autodiff engine").waitFor();
  expect(await settings()).toBe(DROPOUT);

  const { path, stderr } = build("html", lesson("dropout", `# Dropout\n\n${fence(DROPOUT_ON_GPU)}`));
  expect(stderr).toMatch(/dropout\.md:4: .*autodiff engine/);
  const { run } = partsOf(await openSite(pathToFileURL(path).href, { offline: true }));
  const onSite = partsOf(await openSite("lab.html"));
  expect((await run()).summary).toEqual((await onSite.write(DROPOUT).then(onSite.run)).summary);
});

test("a reader's own workbook opens", async () => {
  const { lab } = await open();
  await lab.locator("input[type=file]").setInputFiles("tests/node/fixtures/visits.xlsx");
  await lab.getByRole("table").first().waitFor();
});

test("it reads without JavaScript", async () => {
  const { page } = await open("", { javaScriptEnabled: false, waits: false });
  expect(await page.locator("main").innerText()).toMatch(/The folds.*KFold\(n_splits=k\)/s);
});

test("it fits a phone, and axe finds no fault", async () => {
  const { page, lab } = await open("?lesson=wards", {
    viewport: { width: 360, height: 700 },
    bypassCSP: true,
  });
  await lab.getByText("6 rows").waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("two files of one title keep their answers apart, and a rebuilt file takes up the old ones", async () => {
  const [one, two] = [1, 2].map(() => build("html", lesson("sums", SMALL)).path);
  const page = await openSite(pathToFileURL(one).href);
  const field = page.getByLabel("Your answer");
  await field.fill("4");
  await page.goto(pathToFileURL(two).href);
  expect(await field.inputValue()).toBe("");
  await page.goto(pathToFileURL(one).href);
  expect(await field.inputValue()).toBe("4");

  await page.evaluate(() => {
    const { id } = document.querySelector("fold-question").dataset;
    const key = `foldlab:answer:1:${location.pathname.replace(/[^/]*$/, "")}sums:${id}`;
    localStorage.clear();
    localStorage.setItem(key, '{"variant":0,"entry":"5","isChecked":false}');
  });
  await page.reload();
  expect(await field.inputValue()).toBe("5");
});
