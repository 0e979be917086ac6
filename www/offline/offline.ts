// The script that `withOffline` adds to a site's own pages. Nothing else registers a service worker, so a script tag
// on another's page never does. It tells the worker what the page has downloaded, and when the reader has started to use it.

import { OUTDATED, type Visit } from "./manifest";
import workerAddress from "./sw?worker&url";

const version = document.querySelector<HTMLElement>("script[data-version]")?.dataset.version ?? "";

function isAnswer(event: Event): boolean {
  const path = event.composedPath();
  const within = (selector: string): boolean =>
    path.some((node) => node instanceof Element && node.matches(selector));
  return within("input, select, textarea") && !within("fold-lab");
}

function showOutdated(): void {
  if (document.querySelector(".site-updated")) return;
  const notice = Object.assign(document.createElement("p"), { className: "site-updated", role: "alert" });
  const reload = Object.assign(document.createElement("button"), { textContent: "Reload" });
  reload.addEventListener("click", () => location.reload());
  notice.append("This site has been updated since you opened this page. ", reload);
  (document.querySelector("main") ?? document.body).append(notice);
}

async function start(): Promise<void> {
  const loaded = [location.href];
  // A page that asks for a file needs the readers of files, whether or not anything has run.
  let isEngaged = document.querySelector("fold-lab[own-data]") !== null;
  let registration: ServiceWorkerRegistration | undefined;
  const sendVisit = (): void => {
    const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
    worker?.postMessage({ version, loaded: loaded.splice(0), isEngaged } satisfies Visit);
  };
  const engage = (): void => {
    if (isEngaged) return;
    isEngaged = true;
    sendVisit();
  };
  addEventListener("fold-result", engage);
  addEventListener("input", (event) => isAnswer(event) && engage(), { capture: true });
  addEventListener("online", sendVisit);
  new PerformanceObserver((entries) => {
    loaded.push(...entries.getEntries().map(({ name }) => name));
    sendVisit();
  }).observe({ type: "resource", buffered: true });
  navigator.serviceWorker.addEventListener("message", ({ data }) => data === OUTDATED && showOutdated());

  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  // All that a first Run needs and the page has not yet asked for.
  if (document.querySelector("fold-lab, #lab")) await import("../plots/results").catch(() => {});
  registration = await navigator.serviceWorker.register(workerAddress);
  sendVisit();
}

// Plain http, a private window, a sandbox or a policy may refuse. The site then works as any other does, online.
start().catch(() => {});
