// The service worker. It holds no version of its own: offline.json names the site's files, and each open page is
// pinned to the version that it began with. Workbox would download every file at the first visit, and has one
// version for all pages.

import { FORMAT, MANIFEST, type Manifest, OUTDATED, type Visit } from "./manifest";
import { type FetchEvent, worker } from "./scope";
import { Shelf } from "./shelf";

/** How long a page that is kept waits for a newer one, in milliseconds. The update carries on behind it. */
const PATIENCE = 3000;
/** A request for the manifest that hangs would hold up every later update. */
const MANIFEST_TIMEOUT = 15_000;

const FRAMED = "embed.html";

const UNKEPT = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Offline</title>
<main><h1>You are offline</h1><p>This page is not saved yet. Once you are online, run any lab, and the whole site will be.</p></main>`;

const { scope } = worker.registration;
const shelf = new Shelf(scope);
let filling: Promise<void> | null = null;

/** Null where the server has no site that this worker understands, and undefined where it cannot be asked. */
async function published(): Promise<Manifest | null | undefined> {
  try {
    const response = await fetch(scope + MANIFEST, {
      cache: "no-cache",
      signal: AbortSignal.timeout(MANIFEST_TIMEOUT),
    });
    if (response.status === 404) return null;
    if (!response.ok) return undefined;
    const manifest = await response.json().catch((error: Error) => {
      // Some hosts answer for a missing file with a page.
      if (error.name !== "SyntaxError") throw error;
    });
    return manifest?.format === FORMAT ? manifest : null;
  } catch {
    return undefined;
  }
}

/** Moves new pages to the server's version. A whole site is only ever given up for another whole one. */
function update(isNeeded = (_current?: Manifest): boolean => true): Promise<void> {
  return navigator.locks.request(shelf.name, async () => {
    const current = await shelf.pinned();
    if (!isNeeded(current)) return;
    const latest = await published();
    if (latest === null) await Promise.all([caches.delete(shelf.name), worker.registration.unregister()]);
    if (!latest || latest.version === current?.version) return;
    if (current && (await shelf.missing(current)).length === 0) {
      await shelf.fill(latest);
      if ((await shelf.missing(latest)).length > 0) return;
    }
    await shelf.pin(latest);
    await shelf.sweep(isOpen);
  });
}

async function isOpen(id: string): Promise<boolean> {
  // A page that is still being opened answers only once it is, and its opening may be waiting for this.
  const opening = new Promise<boolean>((resolve) => setTimeout(resolve, 200, true));
  return Promise.race([worker.clients.get(id).then(Boolean), opening]);
}

async function navigate(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const known = await shelf.pinned();
  // Another site may lie below this one's folder.
  if (!known || !shelf.pathOf(known, request.url)) return fetch(request);

  const updating = update();
  event.waitUntil(updating);
  await Promise.race([updating, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  const manifest = await shelf.pinned();
  const path = manifest && shelf.pathOf(manifest, request.url);
  if (!manifest || !path) return fetch(request);
  await shelf.obtain(manifest, path, "network", request.url);
  const page = await shelf.kept(manifest, path);
  if (!page)
    return fetch(request).catch(
      () => new Response(UNKEPT, { status: 503, headers: { "Content-Type": "text/html" } }),
    );
  await shelf.pin(manifest, event.resultingClientId).catch(() => {});
  return page;
}

async function supply(event: FetchEvent): Promise<Response> {
  const { request, clientId } = event;
  const manifest = await shelf.pinned(clientId);
  const path = manifest && shelf.pathOf(manifest, request.url);
  if (!manifest || !path) return fetch(request);
  await shelf.obtain(manifest, path, "browser");
  const kept = await shelf.kept(manifest, path);
  if (kept) return kept;

  // The builds and MNIST are named by their contents, so they can stream to a progress bar while they are checked.
  const isNamed = /^assets\/.*\.(wasm|bin)$/.test(path);
  const response = await fetch(request.url, { cache: isNamed ? request.cache : "reload" });
  const checking = shelf.keep(manifest, path, response.clone()).catch(() => false);
  event.waitUntil(checking);
  const isPlausible = response.ok && !response.headers.get("Content-Type")?.startsWith("text/html");
  if ((isNamed && isPlausible) || (await checking)) return response;
  const latest = await published();
  // A server that cannot be asked is failing, which is no sign of a new version.
  if (latest === undefined || latest?.version === manifest.version) return response;
  (await worker.clients.get(clientId))?.postMessage(OUTDATED);
  return new Response("This file belongs to a version of the site that is gone.", { status: 410 });
}

async function hear(id: string, { version, loaded, isEngaged }: Visit): Promise<void> {
  let manifest = await shelf.pinned(id);
  if (!manifest) {
    await update((current) => current?.version !== version);
    manifest = await shelf.pinned();
    if (manifest?.version !== version) return;
    await shelf.pin(manifest, id);
  }
  for (const address of loaded) {
    const path = shelf.pathOf(manifest, address);
    // The browser caches a framed page where a worker cannot find it.
    if (path) await shelf.obtain(manifest, path, path === FRAMED ? "network" : "browser", address);
  }
  if (!isEngaged) return;
  const current = await shelf.pinned();
  filling ??= shelf.fill(current ?? manifest).finally(() => {
    filling = null;
  });
  await filling;
  await navigator.locks.request(shelf.name, () => shelf.sweep(isOpen));
}

worker.addEventListener("install", (event) => {
  // Any worker can serve any version, so a new one need not wait for pages to close.
  void worker.skipWaiting();
  event.waitUntil(update((current) => !current));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => event.waitUntil(hear(event.source.id, event.data as Visit)));

worker.addEventListener("fetch", (event) => {
  const { method, url, mode, headers } = event.request;
  if (method !== "GET" || !url.startsWith(scope) || headers.has("Range")) return;
  // Storage that breaks must not take the site with it.
  event.respondWith(
    (mode === "navigate" ? navigate(event) : supply(event)).catch(() => fetch(event.request)),
  );
});
