// `--to scorm`, launched in a frame by scorm-again as the course system.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import AxeBuilder from "@axe-core/playwright";
import { strFromU8, unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { validateXML } from "xmllint-wasm";
import { useBuilds } from "../build";
import { useSite } from "./harness";
import { pageOf, startHost, under } from "./hosts";
import { DROPOUT } from "./networks";
import { partsOf } from "./page-parts";
import { questionsOf } from "./quiz-parts";

const open = useSite();
const { build, lesson } = useBuilds();
const SCHEMAS = `${process.env.XDG_CACHE_HOME ?? `${homedir()}/.cache`}/foldlab/scorm`;
const FIXED = 'data = read_csv("titanic.csv")\ntarget = "Survived"\ngroups = "Ticket"\ncv = GroupKFold(5)\n';
let files = null;
let manifest = null;
const pages = { first: "index.html", quiz: "awkward.html", last: "just-prose.html" };

beforeAll(() => {
  const prose = lesson("just prose", "# Prose\n\n[Back](awkward.md), or [away](https://example.org/).");
  const { path } = build("scorm", "www/lessons/01-rotation.md", "tests/node/fixtures/awkward.md", prose);
  files = unzipSync(readFileSync(path));
  manifest = strFromU8(files["imsmanifest.xml"]);
});

/** A course system on a device that has never been used. `cmi` is its record of the student. */
async function launch(lesson, cmi = { core: { student_id: "ada" } }, options = {}) {
  const [, address] = /"sco" href="(.+?)"/.exec(manifest);
  const system = pageOf("", '<script src="scorm12.js"></script>');
  const host = await startHost([
    ["index.html", system],
    ["scorm12.js", readFileSync("node_modules/scorm-again/dist/scorm12.min.js")],
    ...under("content/7", Object.entries(files)),
  ]);
  const page = await open(host.url, { waits: false, ...options });
  await page.evaluate(
    ([address, cmi]) => {
      window.API = new Scorm12API({ logLevel: 5 });
      API.loadFromJSON({ cmi });
      window.calls = [];
      for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
        const call = API[name];
        API[name] = (...parameters) => {
          const answer = call.apply(API, parameters);
          calls.push({ name, error: API.LMSGetLastError() });
          return answer;
        };
      }
      const frame = { src: `content/7/${address}`, title: "Lesson", style: "width: 100%; height: 600px" };
      document.querySelector("main").append(Object.assign(document.createElement("iframe"), frame));
    },
    [address, { ...cmi, core: { lesson_location: lesson, ...cmi.core } }],
  );
  const frame = page.frameLocator("iframe").frameLocator("iframe");
  const record = () => page.evaluate(() => JSON.parse(JSON.stringify(API.cmi)));
  const standing = async () => {
    const { core } = await record();
    return [core.lesson_status, core.score.raw];
  };
  /** Closes the lesson, and gives what the course system keeps for the next visit. */
  const leave = async () => {
    await page.evaluate(() => document.querySelector("iframe").remove());
    const calls = await page.evaluate(() => window.calls);
    expect(calls.filter(({ error }) => error !== "0")).toEqual([]);
    const brackets = calls.map(({ name }) => name).filter((name) => /Init|Finish/.test(name));
    expect([brackets, calls.at(-1).name]).toEqual([["LMSInitialize", "LMSFinish"], "LMSFinish"]);
    const { core, suspend_data } = await record();
    expect([core.exit, core.session_time]).toEqual(["suspend", expect.stringMatching(/^00:\d\d:\d\d/)]);
    const { student_id, lesson_status, lesson_location, score } = core;
    return { core: { student_id, lesson_status, lesson_location, score, entry: "resume" }, suspend_data };
  };
  const question = (id) => frame.locator(`fold-question[data-id=${id}]`);
  const type = async (id, number) => {
    await question(id).getByLabel("Your answer").fill(String(number));
    await question(id).getByRole("button", { name: "Check" }).click();
  };
  const fix = async (settings) => {
    await question("tickets").getByRole("textbox", { name: "Settings" }).fill(settings);
    await question("tickets").getByRole("button", { name: "Check my settings" }).click();
  };
  return { page, frame, standing, leave, question, type, fix, status: frame.locator(".course-status") };
}

/** The student's own numbers in the question that varies. */
async function numbersOf({ question }) {
  await question("rows").locator("input:not([readonly])").waitFor();
  return (await question("rows").locator("#prompt").innerText()).match(/\d+/g).map(Number);
}

test("the manifest is valid by SCORM's schemas, and lists exactly what is in the package", async () => {
  const file = (fileName) => ({ fileName, contents: readFileSync(`${SCHEMAS}/${fileName}`, "utf8") });
  const { errors, valid } = await validateXML({
    xml: manifest,
    schema: file("adlcp_rootv1p2.xsd"),
    preload: ["imscp_rootv1p1p2.xsd", "ims_xml.xsd"].map(file),
  });
  expect([errors.filter(({ rawMessage }) => /error/.test(rawMessage)), valid]).toEqual([[], true]);
  const listed = [...manifest.matchAll(/<file href="(.+?)"/g)].map(([, address]) =>
    decodeURIComponent(address),
  );
  expect(manifest.match(/"sco"/g).length).toBe(1);
  expect([...listed, "imsmanifest.xml"].sort()).toEqual(Object.keys(files).sort());
});

test("the first lesson's playground runs, and its exercise is scored and comes back", async () => {
  const { frame, standing, leave } = await launch(pages.first);
  await frame.getByRole("button", { name: "Run", exact: true }).click();
  await frame.getByText("Mean accuracy: 0.980").waitFor();
  expect(await standing()).toEqual(["incomplete", ""]);
  await frame.getByRole("radio", { name: "Exactly once" }).check();
  await expect.poll(standing).toEqual(["incomplete", "12.5"]);

  const again = await launch(pages.first, await leave());
  await again.frame.getByRole("radio", { name: "Exactly once", checked: true }).waitFor();
});

test("points add up to a score, and a student resumes on another device and completes the quiz", async () => {
  const one = await launch(pages.quiz);
  await one.question("signs").getByRole("radio").first().check();
  await expect.poll(one.standing).toEqual(["incomplete", "0"]);
  const [k, n] = await numbersOf(one);
  await one.type("rows", n - n / k);
  await expect.poll(one.standing).toEqual(["incomplete", "25"]);
  await one.fix(FIXED);
  await expect.poll(one.standing).toEqual(["incomplete", "37.5"]);

  const two = await launch(pages.quiz, await one.leave());
  expect(await two.status.innerText()).toBe("3 of 7 answered. Score: 3 of 8.");
  await two.question("signs").getByText("Not quite.").waitFor();
  for (const id of ["rows", "tickets"]) await two.question(id).getByText("Correct.").waitFor();
  expect(await numbersOf(two)).toEqual([k, n]);
  expect(
    await two
      .question("tickets")
      .locator("fold-lab")
      .evaluate(({ settings }) => settings),
  ).toBe(FIXED);

  await two.type("score", 0.98);
  await two.question("either").getByRole("radio", { name: "Ten" }).check();
  await two.question("iris").getByRole("radio", { name: "Next to nothing" }).check();
  await two.question("iris").getByRole("button", { name: "Run and see" }).click();
  await expect.poll(two.standing).toEqual(["incomplete", "75"]);
  await two.frame.getByRole("link", { name: /^Previous/ }).click();
  await two.frame.getByRole("radio", { name: "Exactly once" }).check();
  await expect.poll(two.standing).toEqual(["completed", "87.5"]);
  expect((await two.leave()).suspend_data.length).toBeLessThan(500);
});

test("an answer too long to keep still keeps its mark, and the student is told", async () => {
  const noise = Array.from({ length: 1200 }, (_, at) =>
    Math.sin(at + 1)
      .toString(36)
      .slice(3, 10),
  );
  const one = await launch(pages.quiz);
  await one.fix(`${FIXED}# ${noise.join("")}`);
  await one.status.getByText("no room").waitFor();
  const kept = await one.leave();
  expect(kept.suspend_data.length).toBeLessThanOrEqual(4096);

  const two = await launch(pages.quiz, kept);
  await two.question("either").getByRole("radio", { name: "Ten" }).check();
  await expect.poll(two.standing).toEqual(["incomplete", "25"]);
});

test("the next student at the same computer starts with nothing", async () => {
  const { page, question, standing, status } = await launch(pages.quiz);
  await question("either").getByRole("radio", { name: "Ten" }).check();
  await expect.poll(standing).toEqual(["incomplete", "12.5"]);
  await page.evaluate(() => {
    window.API = new Scorm12API({ logLevel: 5 });
    API.cmi.core.lesson_location = "awkward.html";
    frames[0].location.reload();
  });
  await status.getByText("0 of 7 answered").waitFor();
  await question("either").getByRole("radio", { name: "Ten", checked: false }).waitFor();
});

test("a link leads to another lesson, or out of the frame", async () => {
  const { frame, standing, leave } = await launch(pages.last);
  await expect.poll(standing).toEqual(["incomplete", ""]);
  const links = await frame
    .locator("main > p:not(.place)")
    .getByRole("link")
    .evaluateAll((all) => all.map(({ text, target }) => [text, target]));
  expect(links).toEqual([
    ["Back", ""],
    ["away", "_blank"],
  ]);
  await frame.getByRole("link", { name: "Back" }).click();
  await frame.locator("fold-question").first().waitFor();
  await leave();
});

test("the student is told when nothing is being recorded, on a phone and with no fault for axe", async () => {
  const { page, question, status } = await launch(pages.quiz, undefined, {
    viewport: { width: 360, height: 700 },
  });
  await status.waitFor();
  await page.evaluate(() => void Object.assign(API, { LMSCommit: () => "false" }));
  await question("either").getByRole("radio", { name: "Ten" }).check();
  await status.getByText("did not save").waitFor();

  await page.goto(`${page.url()}content/7/${pages.quiz}`);
  await page.getByText("No course system was found").waitFor();
  await page.getByRole("textbox", { name: "Settings" }).waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("what version 1 saved comes back, and its score is written again at once", async () => {
  // A course system keeps its records over an update for an item whose identifier stays.
  expect(manifest).toContain('<item identifier="flc31c8c57"');
  const suspend_data =
    "1.eJyFjrEKwjAQhl9FbqpQxMEuAVcdHHVrisQkhmBNyuUSkdJ391pncbzv7rv_b1sgrx-WEtSE2dYjFIVeBQKxrQHt0L9BjJAskQ8ugQCjSK32K7TKXHUqleQPpILXG54krGUghc4S30g4Zyy-WCNBBocxD2nBlyVzhrowOM6b0yH2pmrYh2nq6hYwvv60Cvl5swhi13yN5F1g5a769NOJA_kYmLHSfQDr-1dq";
  const { standing, question } = await launch(pages.quiz, { core: { student_id: "ada" }, suspend_data });
  await expect.poll(standing).toEqual(["incomplete", "37.5"]);
  for (const id of ["rows", "tickets"]) await question(id).getByText("Correct.").waitFor();
});

test("an answer given offline is not called saved, and arrives later or on the next visit", async () => {
  const { page, question, status, type } = await launch(pages.quiz);
  await question("signs").getByRole("radio").first().check();
  await status.getByText("Saved.").waitFor();
  // This course system calls every commit a success, and never sends again a value that it has tried to send.
  await page.evaluate(() => {
    const read = () => ({ raw: API.cmi.core.score.raw, data: API.cmi.suspend_data });
    let tried = read();
    window.server = read();
    API.LMSCommit = () => {
      for (const [name, value] of Object.entries(read()))
        if (value !== tried[name] && navigator.onLine) server[name] = value;
      tried = read();
      return "true";
    };
  });
  const received = () => page.evaluate(() => server.raw);
  await page.context().setOffline(true);
  await question("either").getByRole("radio", { name: "Ten" }).check();
  await status.getByText("did not save").waitFor();
  expect(await received()).toBe("0");
  await page.context().setOffline(false);
  await status.getByText("Saved.").waitFor();
  expect(await received()).toBe("12.5");

  await page.context().setOffline(true);
  await type("score", "98%");
  await status.getByText("did not save").waitFor();
  await page.evaluate(() => {
    window.lessons = document.querySelector("iframe");
    lessons.remove();
  });
  await page.context().setOffline(false);
  await page.evaluate(() => {
    window.API = new Scorm12API({ logLevel: 5 });
    const core = { student_id: "ada", lesson_location: "awkward.html" };
    API.loadFromJSON({ cmi: { core, suspend_data: server.data } });
    document.querySelector("main").append(lessons);
  });
  await question("score").getByText("Correct.").waitFor();
  expect(await question("score").getByLabel("Your answer").inputValue()).toBe("98%");
  expect(await page.evaluate(() => API.cmi.core.score.raw)).toBe("25");
});

test("a package of one lesson launches that lesson's page", () => {
  const alone = unzipSync(readFileSync(build("scorm", "tests/node/fixtures/awkward.md").path));
  expect(strFromU8(alone["imsmanifest.xml"])).toContain('"sco" href="index.html"');
});

test("a package holds the autodiff engine only if it needs it, even for no more than a question's solution", async () => {
  const hasAutodiff = (files) => Object.keys(files).some((path) => path.includes("autodiff"));
  expect(hasAutodiff(files)).toBe(false);

  const model = DROPOUT.match(/model = .*/)[0];
  const dense = DROPOUT.replace(" nn.Dropout(0.2),", "");
  const quiz = `Lower the loss.\n\nsettings:\n${dense.replace(/^(?=.)/gm, "  ")}\ngoal: score < 5\n`;
  const answered = async (name, solution) => {
    const { path } = build("scorm", lesson(name, `# Loss\n\n\`\`\`quiz\n${quiz}${solution}\`\`\`\n`));
    const files = unzipSync(readFileSync(path));
    const page = await open((await startHost(Object.entries(files))).url);
    const { write, chart } = partsOf(page);
    // The diagram moves the button down when it appears, and a click at that moment would miss.
    await chart("The folds").waitFor();
    await write(DROPOUT);
    await page.getByRole("button", { name: "Check my settings" }).click();
    return { page, files };
  };
  const whole = await answered("whole", `solution: ${model}\n`);
  expect(hasAutodiff(whole.files)).toBe(true);
  await questionsOf(whole.page).verdict(1).getByText("Correct.").waitFor();

  // An answer that cannot be trained here is not marked wrong.
  const small = await answered("small", "");
  expect(hasAutodiff(small.files)).toBe(false);
  await small.page.getByText("These settings need the autodiff engine").first().waitFor();
  expect(await small.page.locator("fold-question").evaluate(({ isRight }) => isRight)).toBeUndefined();
});
