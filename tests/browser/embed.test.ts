import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "vitest";
import { makeLink } from "../../www/share/link";
import { useSite } from "./harness";
import { CORS, filesIn, pageOf, startHost } from "./hosts";
import { partsOf } from "./page-parts";

const open = useSite();
const DIST = filesIn("dist");
const BLOBS = readFileSync("tests/recorded/examples/blobs.py", "utf8");
const box = (attributes = "", text = BLOBS) => `<fold-lab ${attributes}>\n${text}</fold-lab>`;

/** A page on one origin that embeds foldlab from another. */
async function embed(body, { css = "", ...options } = {}) {
  const site = await startHost(DIST, CORS);
  const head = `<script type="module" src="${site.url}foldlab.js"></script><style>${css}</style>`;
  const host = await startHost([["index.html", pageOf(body, head)]]);
  return { site, host, ...partsOf(await open(host.url, { serviceWorkers: "allow", ...options })) };
}

test("one script tag from another origin brings the engine, the charts, the fonts and Share", async () => {
  const { page, site, host, run, chart, button, lab } = await embed(box());
  expect((await run()).summary.accuracy.mean).toBeCloseTo(0.98, 5);
  await chart("Loss").waitFor();
  await button("Share").click();
  await expect
    .poll(() => lab.getByLabel("Link", { exact: true }).inputValue())
    .toContain(`${site.url}lab.html#`);
  const fonts = () =>
    page.evaluate(() => [...document.fonts].map(({ family, status }) => `${family} ${status}`));
  await expect.poll(fonts).toEqual(["foldlab-sans loaded", "foldlab-mono loaded"]);
  expect(host.paths()).toEqual(["index.html"]);
  expect(site.paths().filter((path) => /sw\.js|offline/.test(path))).toEqual([]);
  expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
});

test("ten boxes share one engine and one download of everything", async () => {
  const boxes = Array.from({ length: 10 }, (_, at) => box("", BLOBS.replace(/^k = 5/m, `k = ${at + 2}`)));
  const { page, site } = await embed(boxes.join(""));
  await expect.poll(() => page.getByText(/^\d+ trainings$/).count()).toBe(10);
  // One answers every editor, and one stands ready to train.
  await expect.poll(() => page.workers().length).toBe(2);
  const folds = await page.evaluate(async () => {
    const counts = [];
    for (const lab of document.querySelectorAll("fold-lab")) counts.push((await lab.run()).folds.length);
    return counts;
  });
  expect(folds).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  expect(page.workers().length).toBeLessThanOrEqual(
    1 + (await page.evaluate(() => navigator.hardwareConcurrency)),
  );
  expect(site.paths()).toEqual([...new Set(site.paths())]);
  expect(site.paths().filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
});

test("no rule of the host changes a style or a size in the lab, and the lab changes nothing of the host", async () => {
  const css = "fold-lab { position: fixed; top: 0; left: 0; width: 800px !important }";
  const prose = "<p class='card message'><button class='primary'>Mine</button><code>mine</code></p>";
  const { page, lab, run, chart } = await embed(box() + prose, {
    css,
    viewport: { width: 900, height: 2200 },
  });
  await run();
  for (const heading of ["Scores", "Loss", "Decision boundaries"]) await chart(heading).waitFor();
  await page.evaluate(() => document.fonts.ready);
  const picture = () =>
    lab.evaluate(({ shadowRoot }) =>
      [...shadowRoot.querySelectorAll(".card, .card *:not(svg *), svg text")].map((element) => {
        const style = getComputedStyle(element);
        const values = [...style].map((name) => `${name}: ${style.getPropertyValue(name)}`);
        return [JSON.stringify(element.getBoundingClientRect()), ...values].join("; ");
      }),
    );
  const before = await picture();
  expect(before.length).toBeGreaterThan(100);

  const sheets = () => [document.styleSheets.length, document.adoptedStyleSheets.length];
  expect(await page.evaluate(sheets)).toEqual([1, 0]);
  const rules = `font: italic small-caps 900 31px/3 cursive; color: red; letter-spacing: 4px; word-spacing: 9px;
    text-transform: uppercase; text-align: right; text-align-last: center; text-indent: 40px; white-space: nowrap;
    text-shadow: 2px 2px red; text-decoration: underline; direction: rtl; word-break: break-all; fill: red;
    stroke: red; stroke-width: 5px; color-scheme: dark; -webkit-text-fill-color: red; -webkit-text-stroke: 1px red;
    font-variant-numeric: oldstyle-nums; list-style: square; box-sizing: content-box;`;
  const content = `html { font-size: 62.5%; --ink: red; --card: red; --pad: 0 } * { ${rules.replaceAll(";", " !important;")} }
    button, select, input, svg, div, p, .card { display: none !important }`;
  await page.addStyleTag({ content });
  const after = await picture();
  const changes = after.flatMap((line, at) =>
    line === before[at] ? [] : line.split("; ").filter((value) => !before[at].includes(value)),
  );
  expect(new Set(changes)).toEqual(new Set());
});

test("custom properties and the theme attribute colour it", async () => {
  const css =
    "#a { --foldlab-background: rgb(1, 2, 3); --foldlab-accent: rgb(4, 5, 6) } html { color-scheme: dark }";
  const boxes = ['id="a"', "", 'theme="dark"', 'theme="light"'].map((attributes) => box(attributes));
  const { page, button } = await embed(boxes.join(""), { css, colorScheme: "light" });
  const colours = (elements) => elements.map((element) => getComputedStyle(element).backgroundColor);
  const [white, dark] = ["rgb(255, 255, 255)", "rgb(28, 31, 37)"];
  expect(await page.locator(".card").evaluateAll(colours)).toEqual(["rgb(1, 2, 3)", white, dark, white]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await page.locator(".card").evaluateAll(colours)).toEqual(["rgb(1, 2, 3)", dark, dark, white]);
  expect(await button("Run").evaluateAll(colours)).toEqual(["rgb(4, 5, 6)"]);
});

test("each name in `hide` hides its own panel, and no other but those within it", async () => {
  const { lab, run, chart, button, editor } = await embed(box());
  await run();
  const parts = {
    toolbar: button("Reset"),
    examples: lab.getByLabel("Example"),
    files: button("Open a file"),
    share: button("Share"),
    editor,
    folds: chart("The folds"),
    slider: lab.getByRole("slider"),
    device: lab.getByText(/^Took .* on the CPU/),
    scores: chart("Scores"),
    loss: chart("Loss"),
    pictures: chart("Decision boundaries"),
    statistics: lab.getByText("How sure is the score?"),
    errors: lab.getByText("Where does it go wrong?"),
    export: lab.getByText("Take it with you"),
  };
  const within = { toolbar: ["examples", "files", "share"], folds: ["slider"] };
  for (const part of Object.values(parts)) await part.waitFor();
  for (const name of Object.keys(parts)) {
    await lab.evaluate((element, hide) => element.setAttribute("hide", `other ${hide}`), name);
    const shown = await Promise.all(Object.values(parts).map((part) => part.isVisible()));
    expect(Object.keys(parts).filter((_, at) => !shown[at])).toEqual([name, ...(within[name] ?? [])]);
  }
});

test.each([
  ["a plain frame, from a host with no special header", "", {}],
  ["a sandbox that keeps its origin", 'sandbox="allow-scripts allow-same-origin"', {}],
  ["a sandbox with no origin and no storage", 'sandbox="allow-scripts"', CORS],
])("the iframe address runs in %s", async (_, sandbox, headers) => {
  const site = await startHost(DIST, headers);
  const address = await makeLink(`${site.url}embed.html?hide=loss+export&theme=dark`, {
    kind: "settings",
    text: BLOBS,
  });
  const frame = `<iframe title="Lab" ${sandbox} src="${address}" width="340" height="700" style="border: 0"></iframe>`;
  const host = await startHost([["index.html", pageOf(frame)]]);
  const page = await open(host.url, { waits: false, serviceWorkers: "allow" });
  const inner = page.frameLocator("iframe");
  await inner.getByRole("textbox", { name: "Settings" }).press("Control+End");
  await page.keyboard.type("# mine");
  await page.keyboard.press("Control+Enter");
  await inner.getByText("Mean accuracy: 0.980").waitFor();
  await inner.getByRole("img", { name: /fold 1, 1/ }).waitFor();
  expect(await inner.getByText("Loss", { exact: true }).isVisible()).toBe(false);
  expect(await inner.getByText("cannot keep your edits").count()).toBe(sandbox.endsWith('scripts"') ? 1 : 0);
  expect(await inner.locator("html").evaluate((root) => root.scrollWidth)).toBe(340);
});

test("a sandbox that cannot load the lab says what it needs", async () => {
  const site = await startHost(DIST);
  const frame = `<iframe sandbox="allow-scripts" src="${site.url}embed.html"></iframe>`;
  const page = await open((await startHost([["index.html", pageOf(frame)]])).url, { waits: false });
  expect(await page.frameLocator("iframe").locator("#lab").innerText()).toContain(
    "Access-Control-Allow-Origin",
  );
});

test("the iframe's page passes axe at 360 px", async () => {
  const { page, lab } = partsOf(await open("embed.html", { viewport: { width: 360, height: 700 } }));
  await lab.getByText("5 trainings").waitFor();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});
