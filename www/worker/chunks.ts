// One message with thousands of folds would block the page, so they pass to and from it in chunks.

import type * as Wasm from "../generated/cpu/foldlab";

export const FOLDS_PER_CHUNK = 200;

/** The page's end of the channel. */
export interface ChunkChannel {
  /** Empty past the end. */
  readOutcomes(from: number): Wasm.Outcome[];
  /** `list` is an index into `foldLists`. */
  writeFolds(list: number, folds: Wasm.FoldResult[]): void;
}

export function foldLists({ folds, candidates }: Wasm.Report): Wasm.FoldResult[][] {
  return [folds, ...(candidates ?? []).map((candidate) => candidate.folds)];
}
