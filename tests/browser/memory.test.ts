// Edits and runs in one tab leave its memory level. `EDITS=500 npx vitest run memory` prints the figures.

import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { settingsOf } from "../recorded";
import { useSite } from "./harness";
import { partsOf, retype } from "./page-parts";

const open = useSite();
const EDITS = Number(process.env.EDITS ?? 30);
/** Until then, the browser is still compiling. */
const WARM_UP = 20;

/** Text leaves a WebAssembly through a view of its memory, which gives that memory's size away. */
function watchMemory() {
  const { decode } = TextDecoder.prototype;
  TextDecoder.prototype.decode = function (view) {
    self.memoryBytes = Math.max(self.memoryBytes ?? 0, view?.buffer.byteLength ?? 0);
    return decode.call(this, view);
  };
}

async function measure(page) {
  const session = await page.context().newCDPSession(page);
  // What a finalizer lets go of is collected the next time round.
  for (let round = 0; round < 3; round++) {
    await session.send("HeapProfiler.collectGarbage");
    await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
  }
  const [{ usedSize }, { nodes, jsEventListeners }] = [
    await session.send("Runtime.getHeapUsage"),
    await session.send("Memory.getDOMCounters"),
  ];
  await session.detach();
  // A worker that was stopped stays on the list for a moment.
  const sizes = () => Promise.all(page.workers().map((one) => one.evaluate(() => self.memoryBytes ?? 0)));
  const memories = await vi.waitFor(sizes, { timeout: 20_000 });
  return { heap: usedSize, nodes, listeners: jsEventListeners, memories };
}

/** Linux only. */
async function residentMegabytes(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  return Math.max(
    ...renderers.map(({ id }) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`))[1] / 1024),
  );
}

test("edits, mistakes, runs and stops leave memory level", async () => {
  const before = (page) => page.on("worker", (worker) => worker.evaluate(watchMemory).catch(() => {}));
  const { page, lab, editor, chart } = partsOf(await open("", { before }));
  const short = settingsOf("blobs").replace("epochs = 40", "epochs = 5");
  const attempt = (stops) =>
    lab.evaluate((element, stops) => {
      if (stops) setTimeout(() => element.stop(), 100);
      return element.run().then(
        () => "finished",
        ({ name }) => name,
      );
    }, stops);
  const step = async (edit) => {
    const text = short.replace("seed = 1", `seed = ${edit}`);
    const [typed, outcome] = {
      3: [text.replace("KFold", "KFolds"), "SettingsError"],
      6: [text.replace("epochs = 5", "epochs = 100000"), "AbortError"],
    }[edit % 10] ?? [text, "finished"];
    await retype(editor, typed);
    expect(await attempt(outcome === "AbortError")).toBe(outcome);
  };
  const samples = [];
  for (let edit = 1; edit <= WARM_UP + EDITS; edit++) {
    await step(edit);
    if ((edit - WARM_UP) % Math.min(EDITS, 100) !== 0) continue;
    await chart("Decision boundaries").waitFor();
    samples.push(await measure(page));
    if (process.env.EDITS)
      console.log(edit - WARM_UP, JSON.stringify(samples.at(-1)), await residentMegabytes(page));
  }
  const [first, last] = [samples[0], samples.at(-1)];
  // Compiled code and the editor's history grow for a while, by far less than this.
  expect(last.heap - first.heap).toBeLessThan(3e6);
  expect(last.nodes - first.nodes).toBeLessThan(300);
  expect(last.listeners - first.listeners).toBeLessThan(10);
  expect(last.memories.length).toBeLessThanOrEqual(
    1 + (await page.evaluate(() => navigator.hardwareConcurrency)),
  );
  expect(Math.max(...first.memories)).toBeGreaterThan(0);
  expect(Math.max(...last.memories)).toBeLessThan(Math.max(...first.memories) + 2e6);
}, 1_800_000);

test("labs that have run and been removed are let go", async () => {
  const page = await open("lab.html");
  await page.evaluate(async (settings) => {
    window.removed = [];
    for (let count = 0; count < 5; count++) {
      const lab = document.body.appendChild(Object.assign(document.createElement("fold-lab"), { settings }));
      await lab.run();
      lab.remove();
      window.removed.push(new WeakRef(lab));
    }
  }, settingsOf("blobs"));
  const alive = () =>
    measure(page).then(() => page.evaluate(() => window.removed.filter((lab) => lab.deref()).length));
  await expect.poll(alive).toBe(0);
});
