// runtime.json, in which the bundler describes foldlab's own site.

import { BUILD_NAMES, type Build, type BuildFiles } from "../engine/builds.ts";

export const RUNTIME_LIST = "runtime.json";

export interface RuntimeList {
  version: 1;
  script: string;
  styles: string[];
  logo: string;
  files: string[];
  /** Those that were compiled when the site was bundled. */
  builds: Partial<Record<Build, BuildFiles>>;
}

export function hasEveryBuild({ builds }: RuntimeList): boolean {
  return BUILD_NAMES.every((build) => build in builds);
}
