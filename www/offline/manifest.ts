// What a site's offline.json says, and what its pages and its service worker say to each other.

import { BUILD_NAMES, BUILDS } from "../engine/builds";

export const MANIFEST = "offline.json";
export const FORMAT = 1;

export interface Manifest {
  format: typeof FORMAT;
  /** Changes whenever any file does. */
  version: string;
  /** Each file's revision, by its path: a page's is the version, and any other's is its digest. */
  files: Record<string, string>;
}

export interface Visit {
  version: string;
  /** What the page has downloaded since it last said. */
  loaded: string[];
  /** Whether the reader has had a result, given an answer or been asked for a file, after which the whole site is worth having. */
  isEngaged: boolean;
}

export const OUTDATED = "foldlab:outdated";

export function isPage(path: string): boolean {
  return path.endsWith(".html");
}

/** MNIST and the large builds, which are never fetched ahead of their use. */
export function isOnDemand(path: string): boolean {
  const isOf = (build: string): boolean => path.startsWith(`assets/${build}-`);
  return (
    /^assets\/.*\.bin$/.test(path) || BUILD_NAMES.some((build) => BUILDS[build].isOnDemand && isOf(build))
  );
}

export async function digest(bytes: BufferSource): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 8);
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
