// The example in examples/mkdocs, built by the real MkDocs.

import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useSite } from "../browser/harness";
import { filesIn, startHost } from "../browser/hosts";
import { partsOf } from "../browser/page-parts";
import { useFolder } from "../folder";

const open = useSite();
const { folder } = useFolder();

test("the MkDocs example builds and runs, and asks no other host for anything", async () => {
  cpSync("examples/mkdocs", folder, { recursive: true });
  cpSync("dist", join(folder, "docs/foldlab"), { recursive: true });
  execFileSync("mkdocs", ["build", "--strict", "--quiet"], { cwd: folder });
  const host = await startHost(filesIn(join(folder, "site")));

  const foreign = [];
  const refuse = (route) => {
    foreign.push(route.request().url());
    return route.abort();
  };
  const before = (page) =>
    page.route(({ protocol, host: name }) => protocol !== "blob:" && !host.url.includes(name), refuse);
  const { page, lab, button, settings, editor } = partsOf(await open(host.url, { before }));
  expect(await settings()).toContain("42)\n\n# Markdown leaves the _inside_");
  await button("Run").click();
  await lab.getByText(/^Mean accuracy: 0\.9/).waitFor();

  // The theme turns the page at the keys n and p, and searches at s.
  await editor.press("Control+End");
  await page.keyboard.type("# nps?");
  expect(await settings()).toMatch(/# nps\?$/);

  await page.getByRole("link", { name: "sorted rows", exact: true }).click();
  await page.waitForURL(/sorted\/$/);
  await button("Run").click();
  await lab.getByText("Mean accuracy: 0.000").waitFor();
  expect(foreign).toEqual([]);
});
