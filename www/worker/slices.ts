// One message with thousands of rounds would hold up the page, so they pass to and from it a slice at a time.

import type * as Wasm from "../generated/cpu/foldlab";

/** In rounds. */
export const SLICE = 200;

export interface Courier {
  /** Empty past the end. */
  outcomes(from: number): Wasm.Outcome[];
  /** `list` is a place in `foldLists`. */
  deliver(list: number, folds: Wasm.Fold[]): void;
}

export function foldLists({ folds, candidates }: Wasm.Report): Wasm.Fold[][] {
  return [folds, ...(candidates ?? []).map((candidate) => candidate.folds)];
}
