// A file from a host that may cut it short, stall, compress it or answer with a page of its own.

import { downloadFailed, LeftOut } from "./fault";

/** Downloads are given up once none of them has had a byte for this long. */
const SILENCE_MILLISECONDS = 30_000;

export type Fetch = (url: string, signal: AbortSignal, cache: RequestCache) => Promise<Response>;

export interface Resource {
  /** What a message calls it. */
  name: string;
  url: string;
  /** In bytes, as it lies on the host. */
  size?: number;
  /** In bytes, once every layer of gzip is off. */
  plainSize?: number;
}

/** Watches the downloads of one run. */
export interface Watcher {
  signal?: AbortSignal;
  expect(bytes: number): void;
  arrived(bytes: number): void;
}

/** One for all, since a browser keeps some downloads waiting while others are under way. */
let lastByteAt = 0;

export const fromNetwork: Fetch = (url, signal, cache) => fetch(url, { signal, cache });

export async function download(resource: Resource, from = fromNetwork, watcher?: Watcher): Promise<Blob> {
  const { name, url, size = 0, plainSize } = resource;
  let shown = 0;
  watcher?.expect(size);
  const attempt = async (cache: RequestCache): Promise<Blob> => {
    const file = await receive(
      (signal) => from(url, signal, cache),
      (received) => {
        const more = Math.max(0, Math.min(received, size) - shown);
        shown += more;
        watcher?.arrived(more);
      },
      watcher?.signal,
    );
    return checked(file, plainSize);
  };
  try {
    // The browser's cache may have kept a bad copy, which would otherwise outlast the fault.
    return await attempt("default").catch(() => attempt("reload"));
  } catch (cause) {
    watcher?.signal?.throwIfAborted();
    throw cause instanceof LeftOut ? cause : downloadFailed(name, cause);
  }
}

async function receive(
  request: (signal: AbortSignal) => Promise<Response>,
  onBytes: (received: number) => void,
  signal?: AbortSignal,
): Promise<Blob> {
  signal?.throwIfAborted();
  const ending = new AbortController();
  signal?.addEventListener("abort", () => ending.abort(), { signal: ending.signal });
  lastByteAt = performance.now();
  const watch = setInterval(
    () => performance.now() - lastByteAt > SILENCE_MILLISECONDS && ending.abort(),
    1000,
  );
  let received = 0;
  const meter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, controller) {
      lastByteAt = performance.now();
      received += chunk.length;
      onBytes(received);
      controller.enqueue(chunk);
    },
  });
  try {
    const response = await request(ending.signal);
    if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
    return await new Response(response.body.pipeThrough(meter)).blob();
  } finally {
    clearInterval(watch);
    ending.abort();
  }
}

/** Goes by the bytes, since a host may add a layer of gzip, take one off, or name the wrong type. */
async function checked(file: Blob, plainSize: number | undefined): Promise<Blob> {
  if (file.size === plainSize) return file;
  const start = await file.slice(0, 256).text();
  // As text, gzip's second byte is no character.
  if (start.startsWith("\x1f\ufffd")) {
    const inflated = file.stream().pipeThrough(new DecompressionStream("gzip"));
    return checked(await new Response(inflated).blob(), plainSize);
  }
  if (plainSize !== undefined) throw new Error(`${file.size} bytes arrived, not ${plainSize}.`);
  if (/^\s*<(!doctype html|html|head|body|h1)[\s>]/i.test(start)) throw new Error("A web page arrived.");
  return file;
}
