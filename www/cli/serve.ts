import { once } from "node:events";
import { stat } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export const SITE = fileURLToPath(new URL(/* @vite-ignore */ "../dist", import.meta.url));

export async function serve(folder: string = SITE): Promise<void> {
  if (!(await stat(folder).catch(() => null))?.isDirectory()) throw new Error(`${folder} is not a folder.`);
  const port = Number(process.env.PORT || 8080);
  // `dev` reads the folder afresh for each request, so a rebuild shows without a restart.
  const server = createServer(sirv(folder, { dev: true, etag: true })).listen(port, "127.0.0.1");
  await once(server, "listening").catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === "EADDRINUSE" ? new Error(`Port ${port} is in use. Set PORT to another.`) : cause;
  });
  console.log(`Serving at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}
