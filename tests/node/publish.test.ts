// GIFT and QTI from the command, read back by gift-pegjs and by pyslet.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { parse } from "gift-pegjs";
import { beforeAll, describe, expect, test } from "vitest";
import { useBuilds } from "../build";

const { build, lesson } = useBuilds();
const AWKWARD = "tests/node/fixtures/awkward.md";
const FIX = /```quiz\nid: tickets[^`]+```/.exec(readFileSync(AWKWARD, "utf8"))[0];
const SIGNS = {
  stem:
    "<p>Which of <code>: # = { } ~ \\</code> and <code>\\n</code> is a &lt;sign&gt; in C:\\new::{T}?</p>\n" +
    "<p>// This line is no comment.</p>",
  options: ["<code>%50%</code> ~ a -&gt; b", '<code>[plain] x = {"k": 5} # \\</code>', "%50% of them"],
  feedback: ["No: #### = {1:2} ~ <code>\\</code>", "Yes, café &amp; “quotes”."],
  explanation: "All of <code>:#={}~\\</code> are.",
};
/** Rows, folds, and the rows that train. */
const ROWS = [
  [60, 4, 45],
  [60, 5, 48],
  [100, 4, 75],
  [100, 5, 80],
];
const numbersIn = (stem) => [/range\((\d+)\)/, /n_splits=(\d+)/].map((one) => Number(one.exec(stem)[1]));

describe("GIFT", () => {
  let built = null;
  let blocks = null;
  const numbered = (number) => blocks.filter(({ title }) => title.startsWith(`0${number}. `));
  beforeAll(() => {
    built = build("gift", AWKWARD);
    blocks = parse(readFileSync(built.path, "utf8"));
  });

  test("every sign that GIFT reserves comes back as it was written", () => {
    const [{ type, title, stem, choices, globalFeedback }] = numbered(1);
    expect([type, stem]).toEqual(["MC", { format: "html", text: SIGNS.stem }]);
    expect(title).toContain(": # = { } ~ \\ and \\n");
    expect(
      choices.map(({ text, isCorrect, weight, feedback }) => [text.text, isCorrect, weight, feedback?.text]),
    ).toEqual([
      [SIGNS.options[0], false, null, SIGNS.feedback[0]],
      [SIGNS.options[1], true, null, SIGNS.feedback[1]],
      [SIGNS.options[2], false, null, undefined],
    ]);
    expect(globalFeedback.text).toBe(SIGNS.explanation);
  });

  test("each variant has its own key and its settings as code, in a category to draw from", () => {
    const variants = numbered(2);
    const keys = variants.map(({ stem, choices }) => [...numbersIn(stem.text), choices[0].text.number]);
    expect(keys.toSorted()).toEqual(ROWS.toSorted());
    expect(variants[0].stem.text).toContain(
      "<pre><code>data = range(60)  # n &lt; 200\n\ncv = KFold(n_splits=4)</code></pre>",
    );
    expect(variants[0].globalFeedback.text).toBe("One fold of 15 rows validates.");
    const lesson = "foldlab/Folds: 1//2 & <more>";
    const order = blocks.map(({ type, title }) => (type === "Category" ? title : Number.parseInt(title, 10)));
    expect(order).toEqual([lesson, 1, `${lesson}/Question 2`, 2, 2, 2, 2, lesson, 3, 5, 6]);
  });

  test("keys that need training come from a run", () => {
    expect(numbered(3)[0].choices[0].text).toEqual({ type: "range", number: 0.98, range: 0.01 });
    expect(numbered(5)[0].choices.map(({ isCorrect }) => isCorrect)).toEqual([false, true]);
  });

  test("the first lesson's exercise is a question too", () => {
    const [, { stem, choices }] = parse(
      readFileSync(build("gift", "www/lessons/01-rotation.md").path, "utf8"),
    );
    expect(stem.text).toContain("how many times does each row validate?");
    expect(choices.filter(({ isCorrect }) => isCorrect).map(({ text }) => text.text)).toEqual([
      "Exactly once",
    ]);
    expect(choices.filter(({ feedback }) => feedback)).toHaveLength(4);
  });

  test("options that are all right stay options", () => {
    const [{ type, choices }] = numbered(6);
    expect([type, choices[0].isCorrect, choices[1].weight]).toEqual(["MC", true, 100]);
  });

  test("what GIFT cannot hold is reported by file and line", () => {
    expect(built.stderr).toMatch(/awkward\.md:\d+: Question 4 is left out: .* GIFT cannot/);
    expect(built.stderr).toContain("Question 2 is worth 2 points");
    expect(readFileSync(built.path, "utf8")).toContain("// Question 4 is left out");
  });

  test("several lessons make one file, and too many variants are sampled over every variable", () => {
    const quiz = "```quiz\nvary: a = 1 to 30\nvary: b = 1 to 30\n{{a}} less {{b}}?\n\nanswer: a - b\n```";
    const { path, stderr } = build(
      "gift",
      lesson("sums", quiz),
      lesson("prose", "# Prose"),
      lesson("more", quiz),
    );
    const all = parse(readFileSync(path, "utf8"));
    const sums = all
      .slice(1, 31)
      .map(({ stem, choices }) => [...stem.text.match(/\d+/g), choices[0].text.number]);
    expect(all).toHaveLength(62);
    for (const [a, b, key] of sums) expect(key).toBe(a - b);
    for (const place of [0, 1]) expect(new Set(sums.map((sum) => sum[place])).size).toBeGreaterThan(10);
    expect(stderr).toContain("has 900 variants, of which 30 are exported");
    expect(stderr).toMatch(/prose\.md.* no question/);
  });
});

describe("QTI", () => {
  const TRIED = [0.969, 0.97, 0.98, 0.99, 0.991, 45, 48, 75, 80];
  const accepted = ({ answers }) => answers.filter(({ score }) => score === 100).map(({ given }) => given);
  let built = null;
  let quiz = null;
  beforeAll(() => {
    built = build("qti", AWKWARD);
    const parameters = ["tests/node/read_qti.py", built.path, ...TRIED.map(String)];
    [quiz] = JSON.parse(execFileSync("python", parameters, { encoding: "utf8" }));
  });

  test("text, marks and feedback survive", () => {
    const { stem, facts, answers } = quiz.entries[0];
    expect([quiz.title, stem]).toEqual(["Folds: 1/2 & <more>", SIGNS.stem]);
    expect(facts).toEqual({ question_type: "multiple_choice_question", points_possible: "1" });
    expect(answers).toEqual([
      { given: SIGNS.options[0], score: 0, feedback: [SIGNS.explanation, SIGNS.feedback[0]] },
      { given: SIGNS.options[1], score: 100, feedback: [SIGNS.explanation, SIGNS.feedback[1]] },
      { given: SIGNS.options[2], score: 0, feedback: [SIGNS.explanation] },
    ]);
  });

  test("a varying question is a group that picks one variant, each with its own key", () => {
    const { picks, items } = quiz.entries[1];
    expect([picks, items[0].facts]).toEqual([
      1,
      { question_type: "numerical_question", points_possible: "2" },
    ]);
    expect(items.map((item) => [...numbersIn(item.stem), ...accepted(item)]).toSorted()).toEqual(
      ROWS.toSorted(),
    );
    expect(new Set(items.map(({ ident }) => ident)).size).toBe(4);
  });

  test("keys that need training come from a run, and a tolerance includes its ends", () => {
    expect(quiz.entries.slice(2).map(accepted)).toEqual([
      [0.97, 0.98, 0.99],
      ["Next to nothing"],
      ["Five", "Ten"],
    ]);
  });

  test("what QTI cannot hold is reported, and the manifest lists every file", () => {
    expect(built.stderr).toMatch(/awkward\.md:\d+: Question 4 is left out: .* QTI cannot/);
    expect(built.stderr).toContain("Question 6 takes any of several options");
    const { "imsmanifest.xml": manifest, ...files } = unzipSync(readFileSync(built.path));
    const listed = [...strFromU8(manifest).matchAll(/<file href="(.+?)"/g)].map(([, path]) => path);
    expect(listed).toEqual(Object.keys(files));
    expect(strFromU8(files[listed[1]])).toContain("<points_possible>6<");
  });

  test("a control character, which XML cannot hold, does not spoil the file", () => {
    const { path } = build("qti", lesson("bell", "```quiz\nA\u0007B?\n\nanswer: 1\n```"));
    const [{ entries }] = JSON.parse(
      execFileSync("python", ["tests/node/read_qti.py", path], { encoding: "utf8" }),
    );
    expect(entries[0].stem).toBe("A\ufffdB?");
  });
});

test.each(["gift", "qti"])(
  "%s writes no file when it can hold nothing, or a key cannot be found",
  (format) => {
    const broken =
      "# T\n\n```quiz\nHow many?\n\nsettings:\n  data = range(3)\n  cv = KFold(9)\n\nanswer: rounds\n```";
    for (const [markdown, message] of [
      [FIX, /Question 1 is left out[\s\S]*no question/],
      [broken, /one\.md:\d+: .*9/],
    ]) {
      const { status, stderr, path } = build(format, lesson("one", markdown));
      expect([status, existsSync(path)]).toEqual([1, false]);
      expect(stderr).toMatch(message);
    }
  },
);
