// foldlab's own site, which lies beside the command.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { RUNTIME_LIST } from "../publish/site";
import type { Runtime, RuntimeList } from "../publish/types";

export const SITE = fileURLToPath(new URL(/* @vite-ignore */ "../dist", import.meta.url));

export async function readRuntime(): Promise<Runtime> {
  const { files }: RuntimeList = JSON.parse(await readFile(join(SITE, RUNTIME_LIST), "utf8"));
  return { paths: files, read: (path) => readFile(join(SITE, path)) };
}
