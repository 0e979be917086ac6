// `foldlab check` and `foldlab build --to site`, as an author runs them.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { writeFiles } from "../folder";

const CLI = resolve("lib/cli.js");
const fence = (kind, text) => `\`\`\`${kind}\n${text.trim()}\n\`\`\`\n`;
/** Twelve lines, whose scores are recorded from PyTorch: 0.967, 1, 1, 0.967 and 0.967. */
const BLOBS = fence("foldlab", readFileSync("tests/recorded/examples/blobs.py", "utf8"));
const OWN = fence("foldlab", 'data = read_csv("own data.csv")\ncv = KFold(2)');
const table = (rows) => `x,y\n${"1,a\n3,b\n".repeat(rows / 2)}`;

let folder = "";
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "foldlab-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

const write = (files) => writeFiles(folder, files);
const read = (path) => readFileSync(join(folder, path), "utf8");
const exists = (path) => existsSync(join(folder, path));

function foldlab(...parameters) {
  const { status, stderr } = spawnSync(process.execPath, [CLI, ...parameters], {
    cwd: folder,
    encoding: "utf8",
  });
  return { status, errors: stderr.split("\n").filter(Boolean) };
}

const build = (out, ...lessons) => foldlab("build", ...lessons, "--to", "site", "--out", out);
const FINE = { status: 0, errors: [] };

test("check passes figures that the run gives, on the CPU whatever the settings ask", () => {
  write({
    "a.md": `${BLOBS.replace("seed = 1", 'seed = 1\ndevice = "gpu"')}
It scores {{accuracy = 0.98}}, or {{score = 98%}}, from {{accuracy.min = 0.967}} in round {{1}} to {{accuracy.2 = 1.0}}.
The interval starts at {{accuracy.low = 0.937}}, and a guess gets less than {{0.5}}.

The mean accuracy is **0.98**. In one round the accuracy was 96.7%. An accuracy of 0.5 would be poor.
If the mean accuracy is 0.4, look again.

${fence("text", "Fold 2: accuracy 1.000 on 30 rows\nMean accuracy: 0.980")}
${fence("python", 'print("Mean accuracy: 0.5")')}`,
  });
  expect(foldlab("check", "a.md")).toEqual(FINE);
});

test("check reports each figure that the run does not give, by file and line", () => {
  const wrong = [
    "It scores {{accuracy = 0.97}}.",
    "It prints `Mean accuracy: 0.970`.",
    "> Fold 2: accuracy 0.967",
    "So the mean accuracy is about **0.5**.",
    "The accuracy was 91%.",
    "Untrained, it scores {{accuracy = 0.98 with epochs = 1; optimizer = SGD(lr=0.0001)}}.",
  ];
  write({ "good.md": BLOBS, "bad.md": `${BLOBS}\n${wrong.join("\n\n")}` });
  const { status, errors } = foldlab("check", "bad.md", "good.md");
  expect(status).toBe(1);
  expect(errors.map((error) => error.split(" ")[0])).toEqual(wrong.map((_, at) => `bad.md:${14 + 2 * at}:`));
  expect(errors[0]).toContain("accuracy is 0.97, but the run gives 0.98.");
  expect(errors[2]).toContain("The run gives 1.000.");
});

test("keys and goals that need training come from a run", () => {
  const iris = fence("foldlab", readFileSync("tests/recorded/examples/iris-sorted.py", "utf8"));
  const questions = (zero, solution) =>
    fence("quiz predict", `What?\n- [if accuracy ${zero}] Nothing\n- [ ] Most`) +
    fence("quiz", `Fix it.\ngoal: accuracy > 0.8\nsolution: ${solution}`);
  write({
    "good.md": iris + questions("== 0", "cv = StratifiedKFold(3)"),
    "bad.md": iris + questions("> 0", "seed = 5"),
  });
  expect(foldlab("check", "good.md", "bad.md").errors).toEqual([
    expect.stringMatching(/^bad.md:\d+: This question has no key/),
    expect.stringMatching(/^bad.md:\d+: The solution is marked wrong/),
  ]);
});

test("a table comes from --data, or else from beside its own lesson", () => {
  write({
    "a/lesson.md": `${OWN}{{rows = 4}}`,
    "a/own data.csv": table(4),
    "b/lesson.md": `${OWN}{{rows = 6}}`,
    "b/own data.csv": table(6),
    "c/lesson.md": OWN.replace("own data", "../a/own data"),
  });
  expect(foldlab("check", "a/lesson.md", "b/lesson.md")).toEqual(FINE);
  expect(foldlab("check", "a/lesson.md", "--data", "b/own data.csv").errors[0]).toContain("the run gives 6");
  expect(foldlab("check", "c/lesson.md").errors[0]).toMatch(/^c.lesson.md:2: There is no file named/);
});

test("a missing lesson or image gets one line", () => {
  write({ "a.md": "# A\n\n![plot](plot.png)" });
  expect(foldlab("check", "b.md")).toEqual({
    status: 1,
    errors: ["error: b.md cannot be read: there is no such file."],
  });
  expect(foldlab("check", "a.md")).toEqual({
    status: 1,
    errors: ["a.md:3: There is no image plot.png beside the lesson."],
  });
});

test("a site has a page for each lesson, and all that its pages name", () => {
  write({
    "1-first.md": `# One <b>\n\n![plot](<my plots/a.svg>) [on](2-your-data.md#two)\n${OWN}`,
    "2-your-data.md": "# Two\n\n[back](1-first.md)",
    "untitled.md": "Just words.",
    "own data.csv": table(4),
    "my plots/a.svg": "<svg/>",
    "private.csv": table(2),
  });
  expect(build("site", "1-first.md", "2-your-data.md", "untitled.md")).toEqual(FINE);

  const pages = ["index.html", "your-data-2.html", "untitled.html"].map((page) => read(`site/${page}`));
  const addresses = pages.flatMap((page) =>
    [...page.matchAll(/(?:href|src)="([^"#]+)/g)].map((match) => match[1]),
  );
  expect(addresses).toContain("my%20plots/a.svg");
  expect(addresses.filter((address) => !exists(`site/${decodeURI(address)}`))).toEqual([]);
  expect(pages[0]).toContain('<a href="your-data-2.html#two">on</a>');
  expect(pages[1]).toMatch(/href="index.html" rel="prev".*href="untitled.html" rel="next"/);
  expect(pages[2]).toContain("<h1>untitled</h1>");
  expect(pages.join()).not.toMatch(/<b>|<script(?![^>]* src=)/);
  expect(read("site/tables/first/1-own-data.csv")).toBe(table(4));
  expect(read("site/your-data.html")).toContain("own-data");
  const menus = ["index", "untitled", "teach", "quiz"].map((page) =>
    [
      ...read(`site/${page}.html`)
        .match(/<header>.*<\/header>/)[0]
        .matchAll(/<a href="(.*?)"(?: aria-current="(\w+)")?/g),
    ]
      .map(([, address, current]) => (current ? `${address}:${current}` : address))
      .join(" "),
  );
  expect(menus).toEqual([
    "index.html:page your-data.html teach.html",
    "index.html:true your-data.html teach.html",
    "index.html your-data.html teach.html:page",
    "index.html",
  ]);
  expect(read("site/.foldlab-site.json")).not.toContain("private");
});

test("a build replaces and removes its own files, and never anyone else's", () => {
  write({
    "a.md": "# A\n\n![p](p.png)",
    "b.md": "# B",
    "c.md": "# C",
    "p.png": "image",
    "notes.txt": "mine",
  });
  expect(build(".", "a.md", "b.md", "c.md")).toEqual(FINE);
  write({ "a.md": "# Changed", "c.html": "edited" });
  expect(build(".", "a.md")).toEqual(FINE);
  expect(read("index.html")).toContain("Changed");
  expect([exists("b.html"), read("c.html"), read("p.png"), read("notes.txt")]).toEqual([
    false,
    "edited",
    "image",
    "mine",
  ]);

  write({ "theirs/index.html": "mine" });
  const refused = build("theirs", "a.md");
  expect(refused).toEqual({
    status: 1,
    errors: [expect.stringContaining("index.html is not from an earlier build")],
  });
  expect([read("theirs/index.html"), exists("theirs/foldlab.js")]).toEqual(["mine", false]);
  expect(build("notes.txt", "a.md").errors[0]).toContain("is a file");
});

test("a version 1 record of a site is still honoured", () => {
  const digest = "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb";
  const files = { "old.html": digest, "../outside.txt": digest };
  write({
    "a.md": "# A",
    "outside.txt": "a",
    "site/old.html": "a",
    "site/.foldlab-site.json": JSON.stringify({ version: 1, files }),
  });
  expect(build("site", "a.md")).toEqual(FINE);
  expect([exists("site/old.html"), exists("outside.txt")]).toEqual([false, true]);
});

test("a question without a key stops a build, and a broken playground gets a warning", () => {
  write({ "a.md": fence("quiz", "What?\n- [ ] a\n- [ ] b"), "b.md": fence("foldlab", "data = nothing()") });
  expect(build("a", "a.md")).toEqual({
    status: 1,
    errors: [expect.stringMatching(/^a.md:1: This question has no key/)],
  });
  expect(exists("a")).toBe(false);
  expect(build("b", "b.md")).toEqual({ status: 0, errors: [expect.stringMatching(/^b.md:2: warning: /)] });
});
