// Tells whoever starts a server where it can be opened.

import type { AddressInfo } from "node:net";
import type { NetworkInterfaceInfo } from "node:os";
import { reachOf } from "../share/reach";

export function describeAddresses(
  { address, port }: AddressInfo,
  interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>,
): string {
  const urlOf = (host: string): string => `http://${host.includes(":") ? `[${host}]` : host}:${port}/`;
  if (!["0.0.0.0", "::"].includes(address)) {
    const isPrivate = reachOf(urlOf(address.replace(/%.*/, ""))) === "loopback";
    const who = isPrivate
      ? "Only this computer can open it. For phones on your network, add --host 0.0.0.0"
      : "Anyone who can reach that address can open it.";
    return `Serving at ${urlOf(address)}\n${who}`;
  }
  // A laptop may have a VPN's or a container's address too, which only the interface's name gives away.
  const lines = Object.entries(interfaces).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal }) => family === "IPv4" && !internal)
      .map((one) => `  ${urlOf(one.address)} (${name})`),
  );
  const phones =
    lines.length > 0
      ? [
          "Anyone on your network can open it. For links and QR codes that phones can use, open it at:",
          ...lines,
        ]
      : ["This computer is on no network, so no phone can reach it yet."];
  return [`Serving at ${urlOf("127.0.0.1")}`, ...phones].join("\n");
}
