// A browser runs nothing of a script in which it cannot parse one thing, so it cannot even say that it is too old.

import { readdirSync, readFileSync } from "node:fs";
import { parseSync, transformWithOxc, Visitor } from "vite";
import { expect, test } from "vitest";

const OLDEST = ["chrome111", "firefox121", "safari16"];

function built(ending) {
  const paths = ["dist", "lib/browser"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`),
  );
  return paths.filter((path) => ending.test(path)).map((path) => [path, readFileSync(path, "utf8")]);
}

/** The script, and the workers that it holds as strings. */
function withWorkers([path, code]) {
  const found = [[path, code]];
  const look = (text) => {
    if (typeof text === "string" && /^\(function\(/.test(text)) found.push([`a worker in ${path}`, text]);
  };
  const visitor = new Visitor({
    Literal: ({ value }) => look(value),
    TemplateElement: ({ value }) => look(value.cooked),
  });
  visitor.visit(parseSync("script.js", code).program);
  return found;
}

async function newerSyntax(code) {
  const compiled = async (target) => (await transformWithOxc(code, "script.js", { target })).code;
  // A compiler turns a newer pattern into a call of RegExp, which throws all the same.
  const patterns = code.match(/.{0,40}\(\?<[=!].{0,40}/g) ?? [];
  return (await compiled(OLDEST)) === (await compiled("esnext"))
    ? patterns
    : ["syntax to lower", ...patterns];
}

test("the check notices newer syntax", async () => {
  for (const code of ["class A { static { f(); } }", "/[a--b]/v.test(a);", 'RegExp("(?<!a)b");']) {
    expect(await newerSyntax(code), code).not.toEqual([]);
  }
});

test("no script has syntax that the oldest browsers cannot parse", async () => {
  const portable = built(/portable.*\.json$/).map(([path, json]) => [path, JSON.parse(json).script]);
  const scripts = [...built(/\.js$/), ...portable].flatMap(withWorkers);
  expect(portable).toHaveLength(1);
  expect(scripts.filter(([path]) => path.startsWith("a worker")).length).toBeGreaterThan(3);
  for (const [path, code] of scripts) expect.soft(await newerSyntax(code), path).toEqual([]);
});

test("no style needs light-dark() or nesting", () => {
  for (const [path, text] of built(/\.(js|css|json)$/)) {
    expect.soft(text.match(/light-dark\(.{0,40}|[;{}]&[ .:>[][^{};]{0,40}\{/g), path).toBeNull();
  }
});
