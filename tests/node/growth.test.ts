// Input just below the limits, shaped to make the work grow with its square. Each case is a function of `n`, which
// scales its sizes. It runs in the real WebAssembly at a quarter of its size and at all of it, and the steps are counted.

import { beforeAll, describe, expect, test } from "vitest";
import { metered } from "./metered";

const MB = 1 << 20;
/** On 4 times the input, linear work takes 4 times the steps, a sort about 5, and quadratic work 16. */
const MOST_GROWTH = 6;

let [cpu, course] = [null, null];
beforeAll(async () => {
  [cpu, course] = [await metered("cpu"), await metered("course")];
});

/** Gives the answer and the steps at full size, and their growth from a quarter of it. */
function measure(input, work) {
  const run = (part) => {
    const steps = () => cpu.steps() + course.steps();
    const [labs, before] = [{ cpu: new cpu.Lab(), course: new course.Lab() }, steps()];
    const answer = work(
      input((size) => Math.floor(size / part)),
      labs,
    );
    const taken = steps() - before;
    for (const lab of Object.values(labs)) lab.free();
    return { answer, taken };
  };
  const [small, full] = [run(4), run(1)];
  // Memory never shrinks, so this is the most that any case has needed.
  for (const { memory } of [cpu, course]) expect(memory.buffer.byteLength).toBeLessThan(200 * MB);
  return { answer: full.answer, steps: full.taken, growth: full.taken / small.taken };
}

function inProportion(input, work) {
  const { answer, growth } = measure(input, work);
  expect(growth).toBeLessThan(MOST_GROWTH);
  return answer;
}

/** The messages of the mistakes that `work` finds. A trap, such as a full stack, is still thrown. */
function mistakesOf(work) {
  try {
    work();
    return [];
  } catch (thrown) {
    if (!Array.isArray(thrown)) throw thrown;
    return thrown.map(({ message }) => message);
  }
}

/** `pattern` so many times, with its number in place of each `#`. */
const numbered = (count, pattern, between) =>
  Array.from({ length: count }, (_, number) => pattern.replaceAll("#", number)).join(between);

/** Names each case by its code. */
const named = (cases) => cases.map((input) => [String(input).replace(/\s+/g, " ").slice(0, 100), input]);

describe("settings", () => {
  const long = (n) => "a".repeat(n(90_000));
  const chain = (links) =>
    `${Array.from({ length: links }, (_, link) => `v${link + 1} = v${link}\n`).join("")}epochs = v${links}`;

  function edit(lines, { cpu }) {
    const text = `data = blobs()\n${lines}`;
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(200_000);
    cpu.complete(text, text.length);
    cpu.hover(text, text.length - 1);
    return mistakesOf(() => cpu.split(text));
  }

  test("a long chain of names is sound, and unknown names are not", () => {
    expect(inProportion((n) => `v0 = 3\n${chain(n(10_000))}`, edit)).toEqual([]);
    expect(inProportion((n) => numbered(n(12_000), "v#=w#", "\n"), edit)).not.toEqual([]);
  });

  test.each(
    named([
      (n) => `v0 = choice(${numbered(256, "1#", ",")})\n${chain(n(10_000))}`,
      (n) => numbered(n(18_000), "v#=1", ";"),
      (n) => "epochs = 1\n".repeat(n(18_000)),
      (n) => "model.add(Dense(1))\n".repeat(n(9_000)),
      (n) => "for a in b:\n".repeat(n(16_000)),
      (n) => "print(1)\n".repeat(n(20_000)),
      (n) => "a = fit(epochs=1)\n".repeat(n(11_000)),
      (n) => ">>> a\n".repeat(n(33_000)),
      (n) => "/* a\n".repeat(n(39_000)),
      (n) => numbered(n(12_000), "v#=1//w#", "\n"),
      (n) => `optimizer = ${"Adam(".repeat(n(39_000))}`,
      (n) => `v = [0] * ${n(100_000)}\nepochs = [${"v, ".repeat(n(3_000))}`,
      (n) => `${long(n)} = 1\nepochs = ${long(n)}b`,
      (n) => `scoring = "${long(n)}"\ncv = KFold(${long(n)}=1)`,
      (n) => `epochs = ${"1+".repeat(n(99_000))}1`,
      (n) => `features = ${"[1]+".repeat(n(49_000))}[]`,
      (n) => `epochs = a${".a".repeat(n(99_000))}`,
      (n) => `epochs = a${"()".repeat(n(99_000))}`,
      (n) => `target = df${"[1]".repeat(n(66_000))}`,
      (n) => `cv = KFold(${"a=1,".repeat(n(49_000))})`,
      (n) => `v = [0] * ${n(500_000)}\n${"w = [v]\n".repeat(n(24_000))}`,
      (n) => `v = [0] * ${n(500_000)}\n${"w = choice(v)\n".repeat(n(14_000))}`,
      (n) => "(\n".repeat(n(99_000)),
      (n) => '"'.repeat(n(199_000)),
      (n) => '"\n'.repeat(n(99_000)),
      (n) => "“".repeat(n(66_000)),
      (n) => "\\\n".repeat(n(99_000)),
    ]),
  )("%s", (_, input) => {
    inProportion(input, edit);
  });

  // Both factors grow, until a limit on the product refuses it.
  test("very many copies of a long text take few steps", () => {
    expect(measure((n) => `v = "${long(n)}"\nfeatures = [v] * ${n(2_000)}`, edit).steps).toBeLessThan(50e6);
  });

  test("work that does grow with the square is caught", () => {
    const checkAtEachThousandthLine = (text, labs) => {
      for (let end = 11_000; end <= text.length; end += 11_000) edit(text.slice(0, end), labs);
    };
    const { growth } = measure((n) => "epochs = 1\n".repeat(n(16_000)), checkAtEachThousandthLine);
    expect(growth).toBeGreaterThan(MOST_GROWTH);
  });
});

describe("lessons", () => {
  const TICKS = "```";
  const quiz = (body) => `${TICKS}quiz\nWhich?\n${body}\n${TICKS}\n`;
  const fence = (n) => `${TICKS}foldlab\ndata = range(9)\n#${"-".repeat(n(150_000))}\n${TICKS}\n\n`;
  const SUM = `{{${"rows+".repeat(20)}1}}`;

  /** Gives what keeps the lesson from being shown. */
  function show(markdown, { course }) {
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(500_000);
    // Nothing here trains, so a run has no outcomes.
    const settle = (ask) => {
      const mistakes = mistakesOf(ask);
      const { jobs } = course.takeWanted();
      if (jobs.length === 0) return mistakes;
      course.learn(jobs.map((job) => [job, []]));
      return settle(ask);
    };
    settle(() => course.checkLesson(markdown));
    settle(() => course.outline(markdown));
    return settle(() => course.renderLesson(markdown, 1));
  }

  // This does grow with the square, but a lesson has at most 200 questions.
  test("the most questions, all alike, take few steps", () => {
    expect(measure((n) => quiz("answer: 1").repeat(n(200)), show).steps).toBeLessThan(100e6);
  });

  test("many sums are shown, and very many options are not", () => {
    expect(inProportion((n) => fence(n) + quiz(`answer: 1\nexplain: ${SUM.repeat(n(1_900))}`), show)).toEqual(
      [],
    );
    expect(inProportion((n) => quiz("- [x] a\n".repeat(n(60_000))), show)).not.toEqual([]);
  });

  test.each(
    named([
      (n) => `${fence(n)}{{rows with ${numbered(n(20_000), "v#=1", ";")}}}`,
      (n) => fence(n) + quiz(`goal: shuffled\nsolution:\n${numbered(n(15_000), "  v# = 1", "\n")}`),
      (n) => fence(n) + quiz("goal: rounds == 1\n".repeat(n(15_000))),
      (n) => fence(n) + "The accuracy is 0.5. ".repeat(n(15_000)),
      (n) => quiz(`answer: 1\n${"id: a\n".repeat(n(80_000))}`),
      (n) => quiz(`answer: 1\nvary: v = ${"[".repeat(n(400_000))}`),
      (n) => `{{${"(".repeat(n(149))}1${")".repeat(n(149))}}}`,
      (n) => `{{${"-".repeat(n(299))}1}}`,
      (n) => `${TICKS}${"a".repeat(n(490_000))}\n${TICKS}`,
      (n) => `[a]: ${"b".repeat(n(200_000))}\n\n${"[a] ".repeat(n(50_000))}`,
      (n) => `${"|a".repeat(300)}\n${"|-".repeat(300)}\n${"|a\n".repeat(n(300))}`,
      (n) =>
        `${TICKS}quiz\nvary: v = ${"|-".repeat(99)}\n${`{{v}}\n{{v}}\n${"a\n".repeat(2_500)}\n`.repeat(n(90))}answer: 1\n${TICKS}`,
      (n) => numbered(n(20_000), "![](#.exe)", "\n"),
      (n) => "# a\n".repeat(n(100_000)),
      (n) => ">".repeat(n(200_000)),
      (n) => `${"- ".repeat(n(100_000))}a`,
      (n) => "[".repeat(n(400_000)),
      (n) => "![".repeat(n(50_000)) + "](a.png)".repeat(n(40_000)),
      (n) => "*a **b ".repeat(n(60_000)),
      (n) => "<!--".repeat(n(100_000)),
      (n) => "{{".repeat(n(200_000)),
      (n) => "}}".repeat(n(200_000)),
    ]),
  )("%s", (_, input) => {
    inProportion(input, show);
  });
});

describe("hand-in codes", () => {
  const filled = (n, piece) => piece.repeat(Math.floor(n(MB) / piece.length));
  const count = (text, { course }) => {
    let codes = "refused";
    mistakesOf(() => {
      codes = course.countCodes(text);
    });
    return codes;
  };

  test.each([
    ["one endless word", (n) => `a${filled(n, "QZ1ZZ")}`, 0],
    ["too many beginnings", (n) => filled(n, "QZ1 "), "refused"],
    ["words like codes", (n) => filled(n, "aa10Z "), 0],
    ["one letter", (n) => filled(n, "q"), 0],
  ])("%s", (_, input, codes) => {
    expect(inProportion(input, count)).toBe(codes);
  });

  // Each is read for as far as a code can reach. To read all of the spaces for each would take 1,000 million steps.
  test("many broken codes, then spaces, take few steps", () => {
    const { answer, steps } = measure((n) => "QZ1ZZ ".repeat(n(1_000)) + filled(n, " "), count);
    expect(answer).toBe(1_000);
    expect(steps).toBeLessThan(300e6);
  });
});

describe("a table of very many columns", () => {
  const SETTINGS = 'data = read_csv("t.csv")\ntarget = "y"\ncv = KFold(2)\nmodel = Sequential([Dense(1)])';

  /** The columns c0, c1... hold small whole numbers, and `y` two classes. */
  function load(lab, columns) {
    const cells = (row) =>
      Array.from({ length: columns }, (_, column) => (row * row + 3 * column * row + column) % 97);
    const lines = [0, 1, 2, 3].map((row) => `${cells(row)},${["no", "yes"][row % 2]}\n`);
    lab.setFile("t.csv", null, Buffer.from(`${numbered(columns, "c#", ",")},y\n${lines.join("")}`));
  }

  test("is reported on and exported", () => {
    const reportAndExport = (columns, { cpu, course }) => {
      for (const lab of [cpu, course]) load(lab, columns);
      cpu.report(SETTINGS, [], cpu.place(SETTINGS, { state: "absent" }, 1).device, false);
      return course.exportScript(SETTINGS, "pytorch", true).script;
    };
    expect(inProportion((n) => n(50_000), reportAndExport)).toContain('"c49999"');
  });

  test("has its features named in another case", () => {
    const plan = (columns, { cpu }) => {
      load(cpu, columns);
      const model = `nn.Sequential(nn.Linear(${columns}, 1))`;
      const settings = `${SETTINGS.replace(/Sequential.*/, model)}\nfeatures = [${numbered(columns, "'C#'", ",")}]`;
      return mistakesOf(() => cpu.place(settings, { state: "absent" }, 1));
    };
    expect(inProportion((n) => n(15_000), plan)).toEqual([]);
  });
});
