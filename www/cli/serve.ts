// `foldlab serve`: a static host for one folder. Each request reads the disk, so a rebuild shows without a restart.

import { once } from "node:events";
import { stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import { type AddressInfo, isIP } from "node:net";
import { networkInterfaces } from "node:os";
import { basename, dirname } from "node:path";
import send from "send";
import { reachOf } from "../share/reach";
import { describeAddresses } from "./addresses";
import { fileWithin, reasonFor } from "./disk";
import { SITE } from "./runtime";

interface ServeOptions {
  host?: string;
  port: string;
}

export async function serveCommand(folder: string = SITE, { host, port }: ServeOptions): Promise<void> {
  if (!(await stat(folder).catch(() => null))?.isDirectory()) throw new Error(`${folder} is not a folder.`);
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new Error(`The port must be a whole number up to 65535, and is "${port}".`);
  if (host !== undefined && host !== "localhost" && !isIP(host))
    throw new Error(
      `--host takes one of this computer's IP addresses, or 0.0.0.0 for all, and got "${host}".`,
    );

  const server = createServer((request, response) => {
    answer(folder, host === undefined, request, response).catch(() => refuse(response, 400));
  });
  await once(server.listen(Number(port), host ?? "127.0.0.1"), "listening").catch((cause) => {
    if (cause.code === "EADDRINUSE") throw new Error(`Port ${port} is in use. Give --port another.`);
    if (cause.code === "EADDRNOTAVAIL") throw new Error(`${host} is not an address of this computer.`);
    throw new Error(`Port ${port} cannot be opened: ${reasonFor(cause)}.`);
  });
  console.log(describeAddresses(server.address() as AddressInfo, networkInterfaces()));
}

async function answer(
  folder: string,
  isPrivate: boolean,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<unknown> {
  // Any website can point a name of its own at loopback, and have a visitor's browser read the folder.
  if (isPrivate && reachOf(`http://${request.headers.host ?? "localhost"}`) !== "loopback")
    return refuse(
      response,
      403,
      "This server answers only to localhost. To allow other names, start it with --host.",
    );
  if (request.method !== "GET" && request.method !== "HEAD")
    return refuse(response.setHeader("Allow", "GET, HEAD"), 405);

  const { pathname, search } = new URL(`http://localhost${request.url}`);
  const path = decodeURIComponent(pathname);
  const index = await fileWithin(folder, `${path}/index.html`);
  const isFolder = pathname.endsWith("/");
  const file = isFolder
    ? index
    : ((await fileWithin(folder, path)) ?? (await fileWithin(folder, `${path}.html`)));
  if (file) {
    response.setHeader("X-Content-Type-ServeOptions", "nosniff");
    if (await isEmbedded(path)) response.setHeader("Access-Control-Allow-Origin", "*");
    return send(request, encodeURIComponent(basename(file)), { root: dirname(file) }).pipe(response);
  }
  // The page's relative links need the slash.
  if (index) return response.writeHead(302, { Location: `./${pathname.split("/").at(-1)}/${search}` }).end();
  return refuse(response, 404);
}

/** What a script tag on another origin loads. These are foldlab's own files: the author's stay closed to other sites. */
async function isEmbedded(path: string): Promise<boolean> {
  const [own] = path.match(/\/(foldlab\.js|assets\/[^/]+)$/) ?? [];
  return own !== undefined && Boolean(await fileWithin(SITE, own));
}

function refuse(response: ServerResponse, status: number, message = STATUS_CODES[status]): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${message}\n`);
}
