// One Python process answers every call, since importing PyTorch takes longer than most jobs.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { createInterface } from "node:readline";

const INSTALLED = `${process.env.XDG_CACHE_HOME || `${homedir()}/.cache`}/foldlab/python/bin/python`;
export const PYTHON = process.env.PYTHON || (existsSync(INSTALLED) ? INSTALLED : "python3");

let running: ReturnType<typeof start> | undefined;

function start() {
  const child = spawn(PYTHON, ["benches/python/answer.py"], { stdio: ["pipe", "pipe", "inherit"] });
  return { child, answers: createInterface(child.stdout)[Symbol.asyncIterator]() };
}

export const python = {
  /** Calls a function that benches/python/answer.py lists. */
  async call<T>(name: string, ...parameters: unknown[]): Promise<T> {
    running ??= start();
    running.child.stdin.write(`${JSON.stringify([name, ...parameters])}\n`);
    const { done, value: line } = await running.answers.next();
    if (done) throw new Error("Python stopped.");
    const { value, error } = JSON.parse(line);
    if (error) throw new Error(error);
    return value;
  },

  get pid(): number {
    running ??= start();
    return running.child.pid as number;
  },

  close(): void {
    running?.child.stdin.end();
  },
};
