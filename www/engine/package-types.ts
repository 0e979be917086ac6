// What the package declares, in a browser and in Node. It names nothing that a user's project may lack.

import type { Export, FileOptions, Report, RunOptions, Split } from "./types";

export * from "./types";

/** Cross-validates. Without a model, the report only lists the folds. A mistake rejects with a `SettingsError`. */
export declare function run(settings: string, options?: RunOptions): Promise<Report>;

/** Each fold's rows, counted from 0. */
export declare function split(settings: string, options?: FileOptions): Promise<Split>;

/** A Python script that prints the same scores, and the cleaned table if it needs one. */
export declare function exportScript(
  settings: string,
  to: "pytorch" | "ray",
  options?: FileOptions,
): Promise<Export>;
