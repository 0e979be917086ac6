// Starts a Ray cluster that listens on loopback alone and asks no other host for anything.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";

export async function startRay(gpus) {
  // Ray's sockets live here, and a socket's path must be short.
  const home = await mkdtemp("/tmp/ray-");
  // Without this file Ray asks the clouds' metadata services where it is, even with usage statistics off.
  await writeFile(join(home, "ray_bootstrap_config.yaml"), "{}");
  const env = {
    ...process.env,
    HOME: home,
    RAY_USAGE_STATS_ENABLED: "0",
    // On Linux too, this makes Ray take 127.0.0.1, where it would look up its route to a public address.
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER: "0",
    // Workers run at a low priority by default, and would starve on a busy machine.
    RAY_worker_niceness: "0",
  };
  const cluster = spawn("python", ["tests/peers/export/cluster.py", home, `${gpus}`], { env });
  const closed = once(cluster, "close");
  let log = "";
  cluster.stderr.on("data", (text) => (log += text));
  const lines = createInterface(cluster.stdout)[Symbol.asyncIterator]();
  const next = async () => (await lines.next()).value;
  const address = await next();
  if (!address?.startsWith("127.0.0.1:")) {
    cluster.stdin.end();
    throw new Error(`Ray did not start on loopback: ${address}\n${log}`);
  }
  return {
    env: { ...env, RAY_ADDRESS: address },
    address,
    ask(request) {
      cluster.stdin.write(`${request}\n`);
      return next();
    },
    async stop() {
      cluster.stdin.end();
      await closed;
      await rm(home, { recursive: true, force: true });
    },
  };
}
