// The service worker. It holds no version of its own: offline.json names the site's files, and each open page is
// pinned to the version that it began with. Workbox would download every file at the first visit, and has one
// version for all pages.

import { FORMAT, MANIFEST, type Manifest, OUTDATED, type Visit } from "./manifest";
import { type FetchEvent, worker } from "./scope";
import { SiteStore } from "./store";

/** How long a page that is cached waits for a newer one, in milliseconds. The update carries on behind it. */
const UPDATE_TIMEOUT = 3000;
/** A request for the manifest that hangs would hold up every later update. */
const MANIFEST_TIMEOUT = 15_000;

const FRAMED = "embed.html";

const NOT_SAVED_PAGE = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Offline</title>
<main><h1>You are offline</h1><p>This page is not saved yet. Once you are online, run any lab, and the whole site will be.</p></main>`;

const { scope } = worker.registration;
const store = new SiteStore(scope);
let precaching: Promise<void> | null = null;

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
  return navigator.locks.request(store.name, async () => {
    const current = await store.pinned();
    if (!isNeeded(current)) return;
    const latest = await published();
    if (latest === null) await Promise.all([caches.delete(store.name), worker.registration.unregister()]);
    if (!latest || latest.version === current?.version) return;
    if (current && (await store.missing(current)).length === 0) {
      await store.precache(latest);
      if ((await store.missing(latest)).length > 0) return;
    }
    await store.pin(latest);
    await store.prune(isOpen);
  });
}

async function isOpen(id: string): Promise<boolean> {
  // A page that is still being opened answers only once it is, and its opening may be waiting for this.
  const opening = new Promise<boolean>((resolve) => setTimeout(resolve, 200, true));
  return Promise.race([worker.clients.get(id).then(Boolean), opening]);
}

async function navigate(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const known = await store.pinned();
  // Another site may lie below this one's folder.
  if (!known || !store.pathOf(known, request.url)) return fetch(request);

  const updating = update();
  event.waitUntil(updating);
  await Promise.race([updating, new Promise((resolve) => setTimeout(resolve, UPDATE_TIMEOUT))]);
  const manifest = await store.pinned();
  const path = manifest && store.pathOf(manifest, request.url);
  if (!manifest || !path) return fetch(request);
  await store.ensure(manifest, path, "network", request.url);
  const page = await store.get(manifest, path);
  if (!page)
    return fetch(request).catch(
      () => new Response(NOT_SAVED_PAGE, { status: 503, headers: { "Content-Type": "text/html" } }),
    );
  await store.pin(manifest, event.resultingClientId).catch(() => {});
  return page;
}

async function respond(event: FetchEvent): Promise<Response> {
  const { request, clientId } = event;
  const manifest = await store.pinned(clientId);
  const path = manifest && store.pathOf(manifest, request.url);
  if (!manifest || !path) return fetch(request);
  await store.ensure(manifest, path, "browser");
  const cached = await store.get(manifest, path);
  if (cached) return cached;

  // The builds and MNIST are named by their contents, so they can stream to a progress bar while they are checked.
  const isNamed = /^assets\/.*\.(wasm|bin)$/.test(path);
  const response = await fetch(request.url, { cache: isNamed ? request.cache : "reload" });
  const checking = store.putIfValid(manifest, path, response.clone()).catch(() => false);
  event.waitUntil(checking);
  const isPlausible = response.ok && !response.headers.get("Content-Type")?.startsWith("text/html");
  if ((isNamed && isPlausible) || (await checking)) return response;
  const latest = await published();
  // A server that cannot be asked is failing, which is no sign of a new version.
  if (latest === undefined || latest?.version === manifest.version) return response;
  (await worker.clients.get(clientId))?.postMessage(OUTDATED);
  return new Response("This file belongs to a version of the site that is gone.", { status: 410 });
}

async function onVisit(id: string, { version, loaded, isEngaged }: Visit): Promise<void> {
  let manifest = await store.pinned(id);
  if (!manifest) {
    await update((current) => current?.version !== version);
    manifest = await store.pinned();
    if (manifest?.version !== version) return;
    await store.pin(manifest, id);
  }
  for (const address of loaded) {
    const path = store.pathOf(manifest, address);
    // The browser caches a framed page where a worker cannot find it.
    if (path) await store.ensure(manifest, path, path === FRAMED ? "network" : "browser", address);
  }
  if (!isEngaged) return;
  const current = await store.pinned();
  precaching ??= store.precache(current ?? manifest).finally(() => {
    precaching = null;
  });
  await precaching;
  await navigator.locks.request(store.name, () => store.prune(isOpen));
}

worker.addEventListener("install", (event) => {
  // Any worker can serve any version, so a new one need not wait for pages to close.
  void worker.skipWaiting();
  event.waitUntil(update((current) => !current));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => event.waitUntil(onVisit(event.source.id, event.data as Visit)));

worker.addEventListener("fetch", (event) => {
  const { method, url, mode, headers } = event.request;
  if (method !== "GET" || !url.startsWith(scope) || headers.has("Range")) return;
  // Storage that breaks must not take the site with it.
  event.respondWith(
    (mode === "navigate" ? navigate(event) : respond(event)).catch(() => fetch(event.request)),
  );
});
