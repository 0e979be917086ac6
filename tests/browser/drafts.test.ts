import { expect, test } from "vitest";
import { useSite } from "./harness";
import { filesIn, pageOf, startHost } from "./hosts";
import { partsOf, retype } from "./page-parts";

const open = useSite();
const DIST = filesIn("dist");
const [ONE, TWO] = ["data = range(10)\ncv = KFold(2)\n", "data = range(20)\ncv = KFold(2)\n"];
const boxes = (...texts) =>
  pageOf(
    texts.map((text) => `<fold-lab>${text}</fold-lab>`).join(""),
    '<script type="module" src="foldlab.js"></script>',
  );
const texts = (page) => page.locator("fold-lab").evaluateAll((labs) => labs.map((lab) => lab.settings));

async function lesson(html = boxes(ONE), options = {}) {
  const host = await startHost([...DIST, ["page.html", html]]);
  const page = await open(`${host.url}page.html`, options);
  const newTab = async () => {
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    return partsOf(tab);
  };
  return { host, newTab, ...partsOf(page) };
}

test("each box keeps its own draft, also once the author adds a box, and Reset discards it", async () => {
  const { page, host, newTab } = await lesson(boxes(ONE, ONE, TWO));
  await retype(page.getByRole("textbox").nth(1), "# second");
  await page.locator("fold-lab").last().getByRole("slider").press("ArrowRight");
  const slid = TWO.replace("KFold(2)", "KFold(3)");
  await expect.poll(() => texts(page)).toEqual([ONE, "# second", slid]);

  host.files.set("page.html", boxes("# new\n", ONE, ONE, TWO));
  await page.reload();
  expect(await texts(page)).toEqual(["# new\n", ONE, "# second", slid]);
  expect(await page.getByText("These are your edits").count()).toBe(2);
  await page.getByRole("button", { name: "Reset" }).nth(2).click();
  await page.reload();
  for (const tab of [page, (await newTab()).page])
    expect(await texts(tab)).toEqual(["# new\n", ONE, ONE, slid]);
});

test("edits outlast any number of examples, a reload and a later visit", async () => {
  const { page, editor, settings, pick, button, newTab } = await lesson();
  await retype(editor, "# mine");
  await pick("Sorted iris");
  const iris = await settings();
  await page.getByLabel("Example").selectOption({ index: 1 });
  await page.reload();
  await button("Undo").click();
  expect(await settings()).toBe(iris);
  await editor.press("ControlOrMeta+z");
  expect(await settings()).toBe("# mine");
  await button("Redo").click();
  expect(await settings()).toBe(iris);

  const later = await newTab();
  await later.button("Undo").click();
  expect(await later.settings()).toBe("# mine");
});

test("a typed text that Redo no longer reaches is behind Switch draft", async () => {
  const { page, editor, settings, pick, button } = await lesson();
  await retype(editor, "# mine");
  await button("Undo").click();
  await pick("Sorted iris");
  await page.reload();
  await button("Switch draft").click();
  expect(await settings()).toBe("# mine");
});

test("a text that was typed over comes back after a reload, and the browser is asked to keep it", async () => {
  const before = (page) =>
    page.addInitScript(() => {
      navigator.storage.persist = async () => {
        window.wasAsked = true;
      };
    });
  const { page, editor, settings, button } = await lesson(boxes(ONE), { before });
  const long = `${TWO}# a remark that took some thought`;
  await retype(editor, long);
  await retype(editor, "x");
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);
  await page.reload();
  await button("Undo").click();
  expect(await settings()).toBe(long);
});

test("a script's text shows at once, before or after the element is defined, and destroys no draft", async () => {
  const { page, editor, write, settings, button, newTab } = await lesson();
  await retype(editor, "# typed");
  await write(TWO);
  expect(await settings()).toBe(TWO);
  expect(await (await newTab()).settings()).toBe("# typed");

  await page.addInitScript(() =>
    document.addEventListener("readystatechange", () => {
      if (document.readyState === "interactive") document.querySelector("fold-lab").settings = "# early";
    }),
  );
  await page.reload();
  expect(await settings()).toBe("# early");
  await button("Switch draft").click();
  expect(await settings()).toBe("# typed");
});

test("two tabs keep their own work, and a later visit can reach both", async () => {
  const first = await lesson();
  await retype(first.editor, "# first");
  const second = await first.newTab();
  expect(await second.settings()).toBe("# first");
  await retype(second.editor, "# second");
  await second.button("Switch draft").waitFor();
  for (const { page } of [first, second]) await page.reload();
  expect([await first.settings(), await second.settings()]).toEqual(["# first", "# second"]);

  const later = await first.newTab();
  for (const { page } of [first, second]) await page.close();
  expect(await later.settings()).toBe("# second");
  await later.button("Switch draft").press("Enter");
  expect(await later.settings()).toBe("# first");
  await later.page.keyboard.press("Enter");
  expect(await later.settings()).toBe("# second");
});

test.each([
  [
    "blocked",
    () => {
      const get = () => {
        throw new DOMException("Denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, { get });
    },
  ],
  [
    "full",
    () => {
      for (let size = 1 << 23, key = 0; size >= 1; key++) {
        try {
          localStorage.setItem(key, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    },
  ],
])("with storage %s, the edit stays, runs, and is reported as not saved", async (_, script) => {
  const { lab, editor, run } = await lesson(boxes(ONE), { before: (page) => page.addInitScript(script) });
  await retype(editor, TWO);
  await lab.getByText("cannot keep your edits").waitFor();
  expect((await run()).folds[0].n_validation).toBe(10);
});

test("a draft of version 1 opens, a damaged one is passed over, and `no-draft` keeps none", async () => {
  const before = (page) =>
    page.addInitScript(() => {
      localStorage.setItem("foldlab:draft:1:/page.html#0:1isbz46", '["# recorded", "# older"]');
      localStorage.setItem("foldlab:draft:1:/page.html#0:78xjz9", '["# cut');
    });
  const html = boxes(ONE, TWO, "# last\n").replace("<fold-lab># last", "<fold-lab no-draft># last");
  const { page, editor, settings, button } = await lesson(html, { before });
  await retype(page.getByRole("textbox").last(), "# passing");
  await page.reload();
  expect(await texts(page)).toEqual(["# recorded", TWO, "# last\n"]);

  await retype(editor, "# recorded, edited");
  await page.reload();
  expect(await settings()).toBe("# recorded, edited");
  await button("Switch draft").click();
  expect(await settings()).toBe("# older");
});

test("a history of version 2 opens", async () => {
  const stored = '{"steps":[{"text":"# a"},{"text":"# b"},{"text":"# c"}],"at":1,"typed":[{"text":"# b"}]}';
  const before = (page) =>
    page.addInitScript((json) => localStorage.setItem("foldlab:draft:2:/page.html#0:1isbz46", json), stored);
  const { settings, button } = await lesson(boxes(ONE), { before });
  expect(await settings()).toBe("# b");
  await button("Redo").click();
  expect(await settings()).toBe("# c");
});
