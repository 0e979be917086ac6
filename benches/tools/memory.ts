// Memory as proportional set size, which counts a page that processes share once. Only Linux tells it.

import { readdirSync, readFileSync } from "node:fs";

const SAMPLE_MILLISECONDS = 200;

/** Zero for a process that has ended. */
function field(pid: number, file: string, name: string): number {
  try {
    return Number(readFileSync(`/proc/${pid}/${file}`, "utf8").match(`\n${name}:\\s+(\\d+)`)?.[1] ?? 0);
  } catch {
    return 0;
  }
}

/** Of a process and all that descend from it. */
export function megabytesOf(root: number): number {
  if (process.platform !== "linux") return Number.NaN;
  const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  const parents = new Map(pids.map((pid) => [pid, field(pid, "status", "PPid")]));
  const descends = (pid = 0): boolean => pid === root || (pid > 1 && descends(parents.get(pid)));
  const kibibytes = pids.filter(descends).reduce((sum, pid) => sum + field(pid, "smaps_rollup", "Pss"), 0);
  return (kibibytes * 1024) / 1e6;
}

export async function withPeak<T>(root: number, job: () => Promise<T>): Promise<[T, number]> {
  let peak = 0;
  const sample = (): void => {
    peak = Math.max(peak, megabytesOf(root));
  };
  const timer = setInterval(sample, SAMPLE_MILLISECONDS);
  const result = await job().finally(() => clearInterval(timer));
  sample();
  return [result, peak];
}
