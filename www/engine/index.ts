// The engine in a browser. Every element on a page shares it.

import { browserHost } from "./browser-host";
import { Engine } from "./engine";

export * from "./types";

export const {
  run,
  split,
  preview,
  filesNamed,
  exercise,
  complete,
  hover,
  withFolds,
  withSetting,
  download,
  exportScript,
  describeFile,
  partRead,
  suggestSettings,
  course,
  rest,
} = new Engine(browserHost);
