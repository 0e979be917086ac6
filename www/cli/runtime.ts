// foldlab's own site, which lies beside the command.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { hasEveryBuild, RUNTIME_LIST, type RuntimeList } from "../publish/runtime-list";
import type { Runtime } from "../publish/types";

export const SITE = fileURLToPath(new URL(/* @vite-ignore */ "../dist", import.meta.url));

export async function readRuntime(): Promise<Runtime & { isFinished: boolean }> {
  const list: RuntimeList = JSON.parse(await readFile(join(SITE, RUNTIME_LIST), "utf8"));
  return { paths: list.files, isFinished: hasEveryBuild(list), read: (path) => readFile(join(SITE, path)) };
}
