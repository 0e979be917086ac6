// The product's runs, timed from Run to report and phase by phase.

import type * as Package from "../../www/engine/package";

export interface TimedRun {
  milliseconds: number;
  /** "plan" lasts until the first progress, and "report" from the last. */
  phases: Record<string, number>;
  /** Each fold's first score. */
  scores: (number | null | undefined)[];
  foldSteps: number;
}

export async function timeRuns(texts: string[], device: "cpu" | "gpu"): Promise<TimedRun[]> {
  const address = "/site/engine.js";
  const { run }: typeof Package = await import(/* @vite-ignore */ address);
  const runs: TimedRun[] = [];
  for (const text of texts) {
    const [phases, began] = [{} as TimedRun["phases"], performance.now()];
    let [phase, since] = ["plan", began];
    const enter = (next: string): void => {
      const now = performance.now();
      phases[phase] = (phases[phase] ?? 0) + now - since;
      [phase, since] = [next, now];
    };
    const onProgress = (progress: Package.Progress): void => enter(progress.phase);
    const report = await run(`${text}\ndevice = "${device}"\n# ${runs.length}`, { onProgress });
    phase = "report";
    enter("");
    // The engine falls back on the CPU without failing.
    if (device === "gpu" && report.device.kind !== "webgpu") throw new Error(report.device.reason);

    const [epochs = 0, batch = 0] = ["epochs", "batch_size"].map((name) =>
      Number(text.match(new RegExp(`^${name} = (\\d+)`, "m"))?.[1]),
    );
    runs.push({
      milliseconds: since - began,
      phases,
      scores: report.folds.map(({ scores }) => scores[report.metrics[0] ?? ""]),
      foldSteps: report.folds.reduce((sum, { n_train }) => sum + epochs * Math.ceil(n_train / batch), 0),
    });
  }
  return runs;
}
