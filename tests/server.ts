// Starts a command that serves on loopback, and waits for the address that it prints.

import { spawn } from "node:child_process";
import { once } from "node:events";

/** `stop()` ends it with whatever it started. */
export async function startServer(program, parameters, options = {}) {
  const child = spawn(program, parameters, { ...options, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  let output = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const [address] = output.match(/http:\/\/(127\.0\.0\.1|localhost):\d+\/\S*(?=\s)/) ?? [];
        if (address) resolve(address);
      });
    }
    closed.then(() => reject(new Error(output)), reject);
  });
  const stop = async () => {
    process.kill(-child.pid);
    await closed;
  };
  return { url, stop, output: () => output };
}
