// Serves dist/ under a sub-path, as a static host might, and opens it in Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

const BASE = "/some/course";
const QUIET = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const SOFTWARE_GPU = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];

export async function startSite(args = []) {
  const files = sirv("dist");
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${BASE}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(BASE.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath =
    process.env.CHROMIUM || execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: [...QUIET, ...args] });
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, url: `http://127.0.0.1:${server.address().port}${BASE}/`, close };
}

/**
 * Gives `open(path, options)`, which opens a page in a fresh profile. `options` are Playwright's for a
 * context, and `before(page)` runs ahead of loading. The service worker is off unless asked for, since it hides
 * requests from `page.route`. `waits: false` suits a page that defines no lab.
 * An uncaught error in a page fails the test.
 */
export function useSite(args = []) {
  let site = null;
  const errors = [];
  beforeAll(async () => {
    site = await startSite(args);
  });
  afterEach(async () => {
    for (const context of site.browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => site.close());
  return async (path = "", { before, waits = true, ...options } = {}) => {
    const page = await (await site.browser.newContext({ serviceWorkers: "block", ...options })).newPage();
    page.on("pageerror", (error) => errors.push(error.message));
    await before?.(page);
    await page.goto(new URL(path, site.url).href);
    if (waits) await page.evaluate(() => customElements.whenDefined("fold-lab").then(() => {}));
    return page;
  };
}
