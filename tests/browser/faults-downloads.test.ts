// Hosts that cut a download short, answer with a page of their own, or meddle with what they send.

import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { useBuilds } from "../build";
import { answerOf, expectAgreement, settingsOf } from "../recorded";
import { SOFTWARE_GPU, useSite } from "./harness";
import { filesIn, startHost } from "./hosts";
import { DROPOUT } from "./networks";
import { CLINIC, partsOf } from "./page-parts";
import { buttonOf, download, fragmentOf, handIn, questionsOf, SMALL, start } from "./quiz-parts";

const open = useSite(SOFTWARE_GPU);
const { build, lesson, write: save } = useBuilds();
const DIST = filesIn("dist");
const DIGITS = settingsOf("mnist").replace("mnist()", "mnist(rows=100)").replace("epochs = 5", "epochs = 1");
const PAGE = "<!DOCTYPE html>\n<title>Sign in</title><h1>Please sign in</h1>";
const HTML = { "Content-Type": "text/html" };
const FOREVER = { "Cache-Control": "max-age=31536000, immutable" };
const half = (body) => body.subarray(0, body.length >> 1);

const FAULTS = {
  "ends early, unnoticed by HTTP": (response, body, headers) =>
    response.writeHead(200, headers).end(half(body)),
  "is cut off": (response, body, headers) =>
    response
      .writeHead(200, { ...headers, "Content-Length": body.length })
      .write(half(body), () => response.destroy()),
  "is an error page": (response) => response.writeHead(503, HTML).end(PAGE),
  "is a page under the file's own type": (response, _, headers) => response.writeHead(200, headers).end(PAGE),
  "is a page that the browser caches": (response) =>
    response.writeHead(200, { ...HTML, ...FOREVER }).end(PAGE),
};

async function spoiled(pattern, path = "", { files = DIST, ...options } = {}) {
  const host = await startHost(files, FOREVER);
  host.spoil(pattern, Object.values(FAULTS)[0]);
  const page = await open(host.url + path, options);
  /** Under each fault in turn, `attempt` must ask the host again and end in `message`. Then the host is restored. */
  const endure = async (attempt, message, faults = Object.values(FAULTS)) => {
    for (const fault of faults) {
      let asked = 0;
      host.spoil(pattern, (...answer) => void [asked++, fault(...answer)]);
      await expect.poll(() => attempt().then(() => asked)).toBeGreaterThan(0);
      await message.first().waitFor();
    }
    host.restore();
  };
  const failed = (name) => page.getByText(`Downloading ${name} failed. Check the connection`);
  const retry = async (scope = page) => {
    await buttonOf(scope)("Try again").first().click();
    await expect.poll(() => scope.locator(".retry [aria-disabled]").count()).toBe(0);
  };
  return { host, endure, failed, retry, ...partsOf(page) };
}

test("the CPU engine", async () => {
  const { page, endure, failed, retry, run, write, settings, lab } = await spoiled(/\.wasm$/);
  await write(settingsOf("iris-sorted"));
  await endure(() => expect(run()).rejects.toThrow("Downloading the CPU engine"), failed("the CPU engine"));
  expect(await settings()).toBe(settingsOf("iris-sorted"));
  expectAgreement(await run(), answerOf("iris-sorted"));
  await lab.getByText("150 rows").first().waitFor();
  for (const figure of ["fold-rotation", "fold-exercise"]) await retry(page.locator(figure));
  await page.getByText("In fold 1,").waitFor();
  await page.getByRole("radio").first().waitFor();
  expect(await failed("the CPU engine").count()).toBe(0);
});

test.each([
  ["titanic.csv", /titanic/, settingsOf("titanic")],
  ["the MNIST digits", /images-/, DIGITS],
  ["the MNIST digits", /labels-/, DIGITS],
])("%s, at %s", async (name, pattern, text) => {
  const { endure, failed, run, write, settings } = await spoiled(pattern, "lab.html");
  await write(text);
  await endure(() => expect(run()).rejects.toThrow(`Downloading ${name}`), failed(name));
  expect(await settings()).toBe(text);
  expect((await run()).summary.accuracy.mean).toBeGreaterThan(0.1);
  await failed(name).waitFor({ state: "detached" });
});

test.each([/autodiff-cpu-.*\.wasm$/, /autodiff-cpu-.*\.js$/])(
  "the autodiff engine, at %s",
  async (pattern) => {
    const { endure, failed, run, write, settings } = await spoiled(pattern, "lab.html");
    await write(DROPOUT);
    await endure(
      () => expect(run()).rejects.toThrow("Downloading the autodiff engine"),
      failed("the autodiff engine"),
    );
    expect(await settings()).toBe(DROPOUT);
    expect((await run()).summary.log_loss.mean).toBeGreaterThan(0);
  },
);

test("a failed download's message is gone while it is tried again", async () => {
  const { host, page, failed, lab, button } = await spoiled(/\.wasm$/);
  const figure = page.locator("fold-exercise");
  const messages = [lab, figure].map((scope) => scope.locator(failed("the CPU engine")));
  for (const message of messages) await message.waitFor();
  host.spoil(/\.wasm$/, () => {});
  await button("Run").click();
  await buttonOf(figure)("Try again").click();
  await figure.getByText("Trying again…").waitFor();
  for (const message of messages) expect(await message.isVisible()).toBe(false);
});

test.each([/gpu-.*\.wasm$/, /gpu-.*\.js$/])(
  "the GPU engine, at %s: the CPU does the run",
  async (pattern) => {
    const { endure, lab, run, write } = await spoiled(pattern, "lab.html");
    await write(
      'data = blobs(per_class=4)\ncv = KFold(2)\nmodel = nn.Sequential(nn.Linear(2, 3))\nepochs = 1\ndevice = "gpu"',
    );
    await endure(
      async () => void expect((await run()).device.kind).toBe("cpu"),
      lab.getByText("WebGPU failed"),
    );
    expect((await run()).device.kind).toBe("webgpu");
  },
);

test("the charts' script: the scores are printed without it", async () => {
  const { endure, failed, retry, run, chart } = await spoiled(/results-/, "lab.html");
  expectAgreement(await run(), answerOf("blobs"));
  await endure(retry, failed("the charts"));
  await run();
  await chart("Scores").waitFor();
  await expect.poll(() => failed("the charts").count()).toBe(0);
});

test("the sharing panel's script", async () => {
  const { endure, failed, retry, button, lab } = await spoiled(/share-/, "lab.html");
  await button("Share").click();
  await endure(retry, failed("the sharing panel"));
  await retry();
  await lab.getByRole("img", { name: "QR code" }).waitFor();
});

test("the file reader's script", async () => {
  const { endure, failed, openFile, predict, run } = await spoiled(/decoder-/, "your-data.html");
  await endure(() => openFile("clinic.csv", CLINIC), failed("the file reader"));
  await openFile("clinic.csv", CLINIC);
  await predict("outcome");
  expect((await run()).classes).toEqual(["ill", "well"]);
});

test("the engine, at a reload with a kept file: the file and the edits made meanwhile come back", async () => {
  const host = await startHost(DIST);
  const { page, lab, openFile, predict, settings, editor, run } = partsOf(
    await open(`${host.url}your-data.html`),
  );
  await openFile("clinic.csv", CLINIC);
  await predict("outcome");
  host.spoil(/\.wasm$/, FAULTS["is an error page"]);
  await page.reload();
  await lab.getByText("Downloading the CPU engine failed").waitFor();
  await editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("# meanwhile");
  await expect(run()).rejects.toThrow("Downloading");
  await page.reload();
  await expect.poll(settings).toContain("# meanwhile");
  await lab.getByText("Downloading the CPU engine failed").waitFor();
  host.restore();
  expect((await run()).classes).toEqual(["ill", "well"]);
  await expect.poll(() => lab.getByLabel("Target").inputValue()).toBe("outcome");
});

const OWN =
  '# Own\n\n```foldlab\ndata = read_csv("own.csv")\ncv = KFold(2)\n```\n\n```quiz\nTwo and two?\n\nanswer: 4\n```\n';
const ownSite = () => {
  save("own.csv", CLINIC);
  return filesIn(build("site", lesson("own", OWN)).path);
};

test("a lesson's own table, its questions' script and the engine that marks them", async () => {
  const files = ownSite();
  const table = await spoiled(/own.*\.csv$/, "", {
    files,
    before: (page) => page.route("**/*.csv", (route) => route.abort(), { times: 2 }),
  });
  await table.failed("own.csv").waitFor();
  // Nothing says how long an author's table is, so only HTTP can tell that it ended early.
  await table.endure(
    () => expect(table.run()).rejects.toThrow("own.csv"),
    table.failed("own.csv"),
    Object.values(FAULTS).slice(1),
  );
  expect((await table.run()).folds[0].n_validation).toBe(30);

  const { page, host, endure, failed, retry } = await spoiled(/question-/, "", { files });
  await endure(retry, failed("the questions"));
  host.spoil(/\.wasm$/, FAULTS["is cut off"]);
  await retry();
  const { field, verdict } = questionsOf(page);
  await field(1).fill("4");
  await field(1).press("Enter");
  await failed("the course engine").waitFor();
  host.restore();
  await retry();
  await verdict(1).getByText("Correct.").waitFor();
});

test.each([/\.wasm$/, /course-.*\.js$/])(
  "the course engine, at %s, for a student and a teacher",
  async (pattern) => {
    const { page, host, endure, failed, retry } = await spoiled(
      pattern,
      `quiz.html${await fragmentOf(SMALL)}`,
    );
    await endure(retry, failed("the course engine"));
    await retry();
    await start(page, "Al");
    await handIn(page);

    host.spoil(pattern, FAULTS["is an error page"]);
    const teacher = await open(`${host.url}teach.html`);
    await teacher.getByText("Downloading the course engine failed").waitFor();
    expect(await teacher.getByRole("button", { name: /^Line/ }).count()).toBe(0);
    host.restore();
    await retry(teacher);
    await teacher.getByText("No mistakes found").waitFor();
  },
);

test.each([
  ["the exporter", /browser-/],
  ["the engine", /iris/],
])("%s, at %s: a teacher is given no broken package", async (name, pattern) => {
  const { page, endure, failed } = await spoiled(pattern, "teach.html");
  await endure(async () => {
    await buttonOf(page)("SCORM 1.2").click();
    await failed(name).waitFor();
  }, failed(name));
  expect((await download(page, "GIFT")).length).toBeGreaterThan(0);
});

test("a download that stalls is given up, and the next Run works", async () => {
  const host = await startHost(DIST);
  host.spoil(/\.wasm$/, (response, body, headers) => response.writeHead(200, headers).write(half(body)));
  const { page, lab, run } = partsOf(
    await open(`${host.url}lab.html`, { before: (page) => page.clock.install() }),
  );
  const message = lab.getByText("Downloading the CPU engine failed");
  await expect.poll(() => page.clock.fastForward(31_000).then(() => message.count())).toBe(1);
  host.restore();
  expectAgreement(await run(), answerOf("blobs"));
});

const isGzip = (body) => body[0] === 0x1f && body[1] === 0x8b;
const GZIP = { "Content-Encoding": "gzip" };
const MEDDLING = {
  "calls everything HTML": (body) => [HTML, body],
  "calls everything text, and forbids sniffing": (body) => [
    { "Content-Type": "text/plain", "X-Content-Type-Options": "nosniff" },
    body,
  ],
  "adds its own gzip": (body) => [GZIP, gzipSync(body, { level: 1 })],
  "takes a gzipped file for its own gzip": (body) => [
    GZIP,
    isGzip(body) ? body : gzipSync(body, { level: 1 }),
  ],
  "adds gzip without saying so": (body) => [{}, gzipSync(body, { level: 1 })],
  "takes gzip off": (body) => [{}, isGzip(body) ? gunzipSync(body) : body],
};

test("a host that meddles with types and gzip changes no score", async () => {
  const scores = async (meddle) => {
    const host = await startHost(DIST);
    host.spoil(/\.(wasm|bin|csv)$/, (response, body) => {
      const [headers, sent] = meddle(body);
      response.writeHead(200, headers).end(sent);
    });
    const { page, write, run } = partsOf(await open(`${host.url}lab.html`));
    const summaries = [];
    for (const text of [DIGITS, settingsOf("iris-sorted")])
      summaries.push((await write(text).then(run)).summary);
    await page.close();
    return summaries;
  };
  const wanted = await scores((body) => [{ "Content-Type": "application/wasm" }, body]);
  for (const [name, meddle] of Object.entries(MEDDLING)) expect(await scores(meddle), name).toEqual(wanted);
});

test("the service worker keeps no bad copy, and does not take a failing host for an update", async () => {
  const { page, host, endure, failed, run, write } = await spoiled(/images-|titanic/, "lab.html", {
    serviceWorkers: "allow",
  });
  const kept = () =>
    page.evaluate(async () => {
      const cache = await caches.open(`foldlab:1:${location.origin}/`);
      return (await cache.keys()).map(({ url }) => url).join();
    });
  await expect.poll(kept).toMatch(/\.wasm/);
  await page.reload();
  const fails = async () => {
    for (const text of [settingsOf("titanic"), DIGITS])
      await expect(write(text).then(run)).rejects.toThrow("Downloading");
  };
  await endure(fails, failed("the MNIST digits"));
  host.spoil(/images-|titanic|offline\.json/, FAULTS["is an error page"]);
  await write(settingsOf("titanic"));
  await expect(run()).rejects.toThrow("Downloading");
  expect(await page.getByText("has been updated").count()).toBe(0);
  expect(await kept()).not.toMatch(/images-|titanic/);

  host.spoil(/images-|titanic/, FAULTS["is a page that the browser caches"]);
  await fails();
  host.restore();
  const { summary } = await run();
  await expect.poll(kept).toMatch(/images-.*titanic|titanic.*images-/);
  await expect.poll(kept).toMatch(/labels-/);
  host.isDown = true;
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await page.reload();
  expect((await run()).summary).toEqual(summary);
  expectAgreement(await write(settingsOf("titanic")).then(run), answerOf("titanic"));
});
