import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import jsQR from "jsqr";
import { expect, onTestFinished, test } from "vitest";
import { makeLink, readLink } from "../../www/share/link";
import { startServer } from "../server";
import { useSite } from "./harness";
import { CORS, filesIn, pageOf, startHost } from "./hosts";
import { partsOf, retype } from "./page-parts";

const open = useSite();
const BLOBS = readFileSync("tests/recorded/examples/blobs.py", "utf8");
const ODD =
  '# </fold-lab><img src=x onerror="document.title=1"> &amp; é 😀\n\n\ndata = range(12)\ncv = KFold(4)\n';
const TABLE = `size,kind\n${Array.from({ length: 20 }, (_, row) => `${row + 0.731},${row % 2}\n`).join("")}`;

async function pathTo(text) {
  return `lab.html${new URL(await makeLink("http://127.0.0.1/", { kind: "settings", text })).hash}`;
}

async function field(lab, label) {
  const input = lab.getByLabel(label, { exact: true });
  await expect.poll(() => input.inputValue()).not.toBe("");
  return input.inputValue();
}

/** Reads the code from its pixels, with a decoder that shares nothing with the encoder. */
async function scan(code) {
  const pixels = await code.evaluate(async (svg) => {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const canvas = new OffscreenCanvas(320, 320).getContext("2d");
    canvas.drawImage(image, 0, 0, 320, 320);
    return canvas.getImageData(0, 0, 320, 320).data.join();
  });
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), 320, 320)?.data;
}

test("by keyboard at 360 px, Share gives a link and a code that open the same text, and nothing runs", async () => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const { page, lab, button, write } = partsOf(
    await open("lab.html", { permissions, viewport: { width: 360, height: 800 } }),
  );
  await write(ODD.slice(0, ODD.indexOf("data")) + BLOBS);
  const text = await partsOf(page).settings();
  await button("Reset").focus();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  const link = await field(lab, "Link");
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await button("Copied link").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  expect(await scan(lab.getByRole("img", { name: "QR code" }))).toBe(link);
  await lab.getByText("works on this computer only").waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const other = partsOf(await open(link));
  await other.lab.getByText("5 trainings").waitFor();
  expect(await other.settings()).toBe(text);
  expect(await other.page.locator("img[src=x]").count()).toBe(0);
  expect(await other.lab.locator(".results").count()).toBe(0);
  expect(await other.lab.getByRole("status").innerText()).toBe("");
  expect(await other.button("Stop").isDisabled()).toBe(true);
});

test("both snippets, pasted into another site, give the same text and look", async () => {
  const site = await startHost(filesIn("dist"), CORS);
  const { lab, button } = partsOf(await open(site.url + (await pathTo(ODD)).replace("#", "?hide=slider#")));
  await button("Share").click();
  const host = await startHost([
    ["index.html", pageOf((await field(lab, "Script tag")) + (await field(lab, "Iframe")))],
  ]);
  const page = await open(host.url);
  for (const root of [page, page.frameLocator("iframe")]) {
    const seen = await root
      .locator("fold-lab")
      .evaluate((element) => [element.settings, element.getAttribute("hide")]);
    expect(seen).toEqual([ODD, "slider"]);
  }
});

test("the script tag from `foldlab serve` works on another origin, and the author's pages stay closed to it", async () => {
  const server = await startServer(process.execPath, ["lib/cli.js", "serve", "--port", "0"]);
  onTestFinished(() => server.stop());
  const { lab, button } = partsOf(await open(`${server.url}lab.html`));
  await button("Share").click();
  const host = await startHost([["index.html", pageOf(await field(lab, "Script tag"))]]);
  expect((await partsOf(await open(host.url)).run()).summary.accuracy.mean).toBeCloseTo(0.98, 5);
  for (const path of ["", "groups.html", "offline.json"])
    expect((await fetch(server.url + path)).headers.has("Access-Control-Allow-Origin")).toBe(false);
});

test("no script tag is offered by a host that other origins cannot load from, or for the reader's file", async () => {
  const closed = partsOf(await open("lab.html"));
  await closed.button("Share").click();
  await closed.lab.getByText("The iframe works without it").waitFor();

  const site = await startHost(filesIn("dist"), CORS);
  const own = partsOf(await open(`${site.url}your-data.html`));
  await own.openFile("mine.csv", TABLE);
  await own.predict("kind");
  await own.button("Share").click();
  await own.lab.getByText("A script tag cannot carry mine.csv").waitFor();
  for (const { lab } of [closed, own]) expect(await lab.getByLabel("Script tag").count()).toBe(0);
});

test("a link without the reader's table never scores a bundled one of its name", async () => {
  const rows = readFileSync("data/diabetes.csv", "utf8").split("\n").slice(0, 61).join("\n");
  const target = rows.split("\n")[0].trim().split(",").at(-1);
  const { lab, button, openFile, predict } = partsOf(await open("your-data.html"));
  await openFile("diabetes.csv", rows);
  await predict(target);
  await button("Share").click();

  const other = partsOf(await open(await field(lab, "Link")));
  await other.page.getByText("does not include the sender's table, diabetes.csv").waitFor();
  await expect(other.run()).rejects.toThrow("There is no file named");
  await other.button("Share").click();
  expect((await readLink(new URL(await field(other.lab, "Link")).hash)).leftOut).toBe("diabetes.csv");
  await other.openFile("diabetes.csv", rows);
  await other.lab.getByLabel("Target").waitFor();
  expect((await other.run()).folds.map((fold) => fold.n_train + fold.n_validation)).toContain(60);
});

test("the reader's table goes into a link only when they ask, and is not stored by whoever opens it", async () => {
  const { lab, button, settings } = partsOf(await open("your-data.html"));
  const upload = (name) =>
    lab.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(TABLE) });
  const carried = async () => readLink(new URL(await field(lab, "Link")).hash);
  await upload("mine.csv");
  await lab.getByLabel("Target").selectOption("kind");
  await expect.poll(settings).toContain("mine.csv");
  await button("Share").click();
  expect(await carried()).toEqual({ kind: "settings", text: await settings(), leftOut: "mine.csv" });
  expect(await settings()).not.toContain("0.731");

  await lab.getByLabel("Include my data").check();
  await expect.poll(async () => (await carried()).file?.name).toBe("mine.csv");
  const other = partsOf(await open(await field(lab, "Link")));
  await other.page.getByText("This link includes a table, mine.csv.").waitFor();
  expect((await other.run()).folds.reduce((rows, fold) => rows + fold.n_validation, 0)).toBe(20);
  expect(await other.page.evaluate(() => JSON.stringify(localStorage))).not.toContain("0.731");

  await upload("secret.csv");
  await expect.poll(async () => (await carried()).file).toBeUndefined();
  await lab.getByLabel("Include my data, secret.csv").waitFor();
  expect(await lab.getByLabel("Include my data").isChecked()).toBe(false);
});

test("of a workbook, a link carries only the sheet that is read", async () => {
  const { lab, button, openFile, predict, run } = partsOf(await open("your-data.html"));
  const workbook = readFileSync("tests/node/fixtures/covered.xlsx");
  await openFile("covered.xlsx", workbook);
  await predict("outcome");
  const { summary } = await run();
  await button("Share").click();
  await lab.getByLabel("Include my data").check();
  const carried = async () => (await readLink(new URL(await field(lab, "Link")).hash)).file;
  await expect.poll(carried).toBeDefined();
  expect((await partsOf(await open(await field(lab, "Link"))).run()).summary).toEqual(summary);

  await openFile("visits.xlsx", readFileSync("tests/node/fixtures/visits.xlsx"));
  await lab.getByLabel("Include my data, visits.xlsx").check();
  await expect.poll(async () => (await carried())?.name).toBe("visits.xlsx");
  const sent = Buffer.from((await carried()).bytes).toString();
  expect(sent).toContain("Zürich");
  expect(sent).not.toMatch(/Oslo|xl\/worksheets/);
});

test.each([
  ['data = read_csv("titanic.csv")\ntarget = "Survived"', "891 rows"],
  ["data = mnist(rows=100)", "100 rows"],
])("a link fetches nothing that it names until the reader says: %s", async (data, rows) => {
  const asked = [];
  const before = (page) => page.on("request", (request) => asked.push(request.url()));
  const { lab, button } = partsOf(await open(await pathTo(`${data}\ncv = KFold(3)\n`), { before }));
  await button("Load it and show the folds").waitFor();
  expect(asked.filter((url) => /\.(csv|bin)$/.test(url))).toEqual([]);
  await button("Load it and show the folds").click();
  await lab.getByText(rows).first().waitFor();
});

test("a cut-off link says so, and the draft on the page stays", async () => {
  const { page, editor, settings } = partsOf(await open("lab.html"));
  await retype(editor, "# mine");
  const cut = new URL((await pathTo(BLOBS)).slice(0, -30), page.url()).href;
  await page.goto(cut);
  await page.getByRole("alert").getByText("This link is cut off").waitFor();
  expect(await settings()).toBe("# mine");
  await page.reload();
  await page.getByRole("alert").getByText("This link is cut off").waitFor();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.goto(cut.split("#")[0]);
  expect(await settings()).toBe("# mine");
});

test("a link never overwrites a draft, not even another link's", async () => {
  const { page, editor, settings, button } = partsOf(await open("lab.html"));
  const [plain, first, second] = ["lab.html", await pathTo("# one"), await pathTo("# two")];
  const visit = async (path, expected) => {
    await page.goto(new URL(path, page.url()).href);
    await expect.poll(settings).toBe(expected);
  };
  await retype(editor, "# plain, edited");
  await visit(first, "# one");
  await retype(editor, "# one, edited");
  await visit(second, "# two");
  await visit(plain, "# plain, edited");
  await visit(first, "# one, edited");
  await button("Reset").click();
  expect(await settings()).toBe("# one");
});
