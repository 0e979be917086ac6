// Who can open an address, as far as the address itself tells.

/**
 * - `file` and `loopback`: this computer alone, so no phone.
 * - `network`: devices on the same local network.
 */
export type Reach = "file" | "loopback" | "network" | "anyone";

const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/;
const PRIVATE_V4 = /^(10\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168|169\.254)\.\d+\.\d+$/;
const PRIVATE_V6 = /^\[(f[cd]\w\w|fe[89ab]\w):/;
const LOCAL_NAME = /^[\w-]+$|\.(local|internal|home\.arpa)\.?$/;

export function reachOf(address: string | URL): Reach {
  const { protocol, hostname } = new URL(address);
  if (protocol !== "http:" && protocol !== "https:") return "file";
  if (LOOPBACK.test(hostname)) return "loopback";
  return [PRIVATE_V4, PRIVATE_V6, LOCAL_NAME].some((kind) => kind.test(hostname)) ? "network" : "anyone";
}

export function phoneCanReach(address: string | URL): boolean {
  return ["network", "anyone"].includes(reachOf(address));
}
