// Runs the fenced examples of the manual. A page's examples go in order, in one folder, as a reader follows them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { initSync, Lab } from "../../www/generated/course/foldlab.js";
import { useSite } from "../browser/harness";
import { filesIn, pageOf, startHost, under } from "../browser/hosts";
import { useFolder } from "../folder";
import { tokensOf } from "./pages";
import { commandsIn, NOT_RUN, openShell } from "./shell";

const open = useSite();
const { folder } = useFolder();
const [SITE, BUNDLED] = [filesIn("dist"), filesIn("lib/browser")];
const LAB = tokensOf("README.md", "code").find(({ lang }) => lang === "html").text;
const IMPORTS = { foldlab: "/lib/browser/index.js", "foldlab/element": "/lib/browser/element.js" };

/** Opens a page of the reader's own, which lies beside the site. */
async function show(body, headersFor = (_origin) => ({})) {
  const headers = {};
  const host = await startHost([...SITE, ...under("dist", SITE), ...under("lib/browser", BUNDLED)], headers);
  Object.assign(headers, headersFor(new URL(host.url).origin));
  const head = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
  host.files.set("mine.html", pageOf(body.replaceAll("https://example.org/foldlab/", host.url), head));
  return open(`${host.url}mine.html`, { waits: false });
}

async function expectToRun(frame) {
  const lab = frame.locator("fold-lab").first();
  await lab.getByRole("button", { name: "Run", exact: true }).waitFor();
  const report = await lab.evaluate((element) => element.run());
  expect(report.folds.length).toBeGreaterThan(1);
}

/** Whether `shown` is part of `whole`, to four decimals. */
function expectPartOf(shown, whole, path = "") {
  if (typeof shown === "number") expect(whole, path).toBeCloseTo(shown, 4);
  else if (shown === null || typeof shown !== "object") expect(whole, path).toBe(shown);
  else for (const key in shown) expectPartOf(shown[key], whole?.[key], `${path}.${key}`);
}

/** By the fence's language. Each gets the reader's `shell` and what the example before it `printed`. */
const RUNNERS = {
  async sh(text, { shell }, { skip }) {
    const commands = commandsIn(text);
    const excuseFor = (command) => NOT_RUN.find(([pattern]) => pattern.test(command))?.[1];
    if (commands.every(excuseFor)) skip(excuseFor(commands[0]));
    let printed = "";
    for (const command of commands.filter((one) => !excuseFor(one))) printed += await shell.run(command);
    return printed;
  },

  /** A program if it imports anything, and otherwise settings. */
  async python(text, { shell }) {
    const isProgram = /^(import|from) /m.test(text);
    shell.write({ [isProgram ? "example.py" : "settings.py"]: text });
    const printed = await shell.run(isProgram ? "python example.py" : "foldlab run settings.py");
    if (printed.startsWith("lab.html#")) await expectToRun(await open(printed.trim()));
    return printed;
  },

  markdown(text, { shell }) {
    shell.write({ "lesson.md": text });
    return shell.run("foldlab check lesson.md");
  },

  async js(text, { shell }) {
    if (!text.includes("document.")) {
      shell.write({ "example.mjs": text });
      expect(await shell.run("node example.mjs")).not.toMatch(/undefined|null|NaN/);
      return;
    }
    const page = await show(text.includes('"foldlab/element"') ? "" : LAB);
    await page.evaluate(
      `import(URL.createObjectURL(new Blob([${JSON.stringify(text)}], { type: "text/javascript" })))`,
    );
    await expectToRun(page);
  },

  async html(text) {
    const page = await show(text);
    await expectToRun(text.includes("<iframe") ? page.frameLocator("iframe") : page);
  },

  /** A response header. tests/browser/policy.test.ts tries every feature under it. */
  async http(text) {
    const [, name, value] = text.replace(/\s+/g, " ").match(/^([\w-]+): (.*)/);
    await expectToRun(
      await show(LAB, (origin) => ({ [name]: value.replaceAll("https://labs.example.org", origin) })),
    );
  },

  /** Each declaration changes how the lab looks. */
  async css(text) {
    const page = await show(`<style id="mine">${text}</style>${LAB}`);
    await page.getByRole("button", { name: "Run", exact: true }).waitFor();
    const idle = await page.evaluate(() => {
      const parts = [...document.querySelector("fold-lab").shadowRoot.querySelectorAll("*")];
      const look = () => {
        for (const animation of parts.flatMap((part) => part.getAnimations())) animation.cancel();
        const styles = parts.map((part) => getComputedStyle(part));
        return styles
          .map(({ color, background, border, borderRadius, font }) => [
            color,
            background,
            border,
            borderRadius,
            font,
          ])
          .join();
      };
      return [...document.querySelector("#mine").sheet.cssRules].flatMap(({ style }) =>
        [...style].filter((name) => {
          const before = look();
          style.removeProperty(name);
          return look() === before;
        }),
      );
    });
    expect(idle).toEqual([]);
  },

  /** tests/peers/mkdocs.test.ts builds and runs the site that this is part of. */
  yaml: (text) => expect(readFileSync("examples/mkdocs/mkdocs.yml", "utf8")).toContain(text),

  text: (text, { printed }) => expect(printed).toContain(text),

  json: (text, { printed }) => expectPartOf(JSON.parse(text), JSON.parse(printed)),

  "hand-in"(text) {
    initSync({ module: readFileSync("www/generated/course/foldlab_bg.wasm") });
    // Only a code that reads whole is known to be another quiz's.
    const { uncounted } = new Lab().gradebook(["```quiz\nTwo and two?\nanswer: 4\n```"], text);
    expect(uncounted.map(({ why }) => why)).toEqual(["other_quiz"]);
  },
};

/** An indented block has no language, and is taken for commands. */
export const examplesOf = (page) =>
  tokensOf(page, "code").map(({ lang, text }) => ({ kind: lang ?? "sh", text, start: text.split("\n")[0] }));

export function testExamplesOf(pages) {
  describe.each(pages.filter((page) => examplesOf(page).length > 0))("%s", (page) => {
    const reader = { shell: null, printed: "" };
    beforeAll(() => {
      reader.shell = openShell(join(folder, page));
    });
    test.for(examplesOf(page))("$kind: $start", async ({ kind, text }, context) => {
      expect(Object.keys(RUNNERS), "No test knows this kind of fence").toContain(kind);
      reader.printed = await RUNNERS[kind](text, reader, context);
    });
  });
}
