// The measurements that are taken inside a browser. With ?ask=[name, ...arguments], the page posts the answer.

import { timeRuns } from "./foldlab";
import { type Device, type Library, loadWork, type Pace, pace } from "./work";

const LIBRARIES: Record<string, () => Promise<Library>> = {
  "TensorFlow.js": () => import("./tfjs"),
  "jax-js": () => import("./jax"),
};

async function peer(name: string, device: Device, folds: number, seconds: number): Promise<Pace> {
  const library = (await LIBRARIES[name]?.()) as Library;
  await library.open(device);
  return pace(library, await loadWork(), folds, seconds);
}

async function adapter(): Promise<{ name: string; isSoftware: boolean; browser: string } | null> {
  const found = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!found) return null;
  const { vendor, architecture, description, isFallbackAdapter } = found.info;
  const name = `${vendor} ${architecture} ${description}`.trim();
  const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|warp|basic render/i.test(name);
  return { name, isSoftware, browser: navigator.userAgent };
}

const MEASURES = { timeRuns, peer, adapter };
Object.assign(window, { measures: MEASURES });

const asked = new URLSearchParams(location.search).get("ask");
if (asked) {
  const [name, ...parameters] = JSON.parse(asked) as [keyof typeof MEASURES];
  // Chromium can fall back on software at any start, so each answer names its adapter.
  const answer = await (Reflect.apply(MEASURES[name], null, parameters) as Promise<unknown>).then(
    async (value) => ({ value, adapter: await adapter() }),
    (error) => ({ error: String(error) }),
  );
  await fetch("/answer", { method: "POST", body: JSON.stringify(answer) });
}
