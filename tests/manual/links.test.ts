import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { expect, test } from "vitest";
import { PAGES, tokensOf } from "./pages";

function leadsSomewhere(page, address) {
  const [path, anchor] = address.split("#");
  const target = path ? join(dirname(page), decodeURI(path)) : page;
  if (!existsSync(target)) return false;
  const slugger = new Slugger();
  return !anchor || tokensOf(target, "heading").some(({ text }) => slugger.slug(text) === anchor);
}

test.each([...PAGES, "data/README.md", "benches/README.md", "fuzz/README.md"])(
  "%s names only what is there",
  (page) => {
    const addresses = tokensOf(page, "link", "image").map(({ href }) => href);
    expect(
      addresses.filter((address) => !/^https?:/.test(address) && !leadsSomewhere(page, address)),
    ).toEqual([]);
    const paths = tokensOf(page, "codespan").map(({ text }) => text);
    expect(
      paths.filter((path) => /^(src|www|tests|scripts)\/[\w./-]+$/.test(path) && !existsSync(path)),
    ).toEqual([]);
  },
);

test("the README leads to every page", () => {
  const linked = ["README.md", ...tokensOf("README.md", "link").map(({ href }) => href)];
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});
