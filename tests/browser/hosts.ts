// Static hosts on loopback whose files a test can change, and which record what they send.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { onTestFinished } from "vitest";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const CORS = { "Access-Control-Allow-Origin": "*" };

export function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

export function under(folder, files) {
  return [...files].map(([path, bytes]) => [`${folder}/${path}`, bytes]);
}

/**
 * `host.files` maps paths to contents. While `host.isDown`, every connection is dropped.
 * `host.spoil(pattern, send)` has `send(response, body, headers)` answer for the paths that match, until `host.restore()`.
 */
export async function startHost(files, headers = {}) {
  const sent = [];
  let fault = null;
  const host = {
    files: new Map(files),
    isDown: false,
    url: "",
    spoil: (pattern, send) => {
      fault = { pattern, send };
    },
    restore: () => {
      fault = null;
    },
    paths: () => sent.map(({ path }) => path),
    gzippedBytes: () => sent.reduce((bytes, { body }) => bytes + gzipSync(body).length, 0),
  };
  const server = createServer((request, response) => {
    if (host.isDown) return request.socket.destroy();
    const path = decodeURIComponent(request.url.split("?")[0].slice(1)).replace(/(^|\/)$/, "$1index.html");
    const body = host.files.get(path);
    if (body === undefined) return response.writeHead(404, headers).end();
    sent.push({ path, body });
    const usual = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream", ...headers };
    if (fault?.pattern.test(path)) fault.send(response, body, usual);
    else response.writeHead(200, usual).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  host.url = `http://127.0.0.1:${server.address().port}/`;
  return host;
}

export function pageOf(body, head = "") {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Host</title>${head}</head><body><main><h1>Host</h1>${body}</main></body></html>`;
}
