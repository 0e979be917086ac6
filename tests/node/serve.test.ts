// `foldlab serve` gives its folder, all of it and nothing else, whatever it is sent.

import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { describeAddresses } from "../../www/cli/addresses";
import { useFolder } from "../folder";
import { startServer } from "../server";

const { folder, write } = useFolder({
  "secret.txt": "secret",
  "site.html": "secret",
  "site-private/index.html": "secret",
  "site/.env": "secret",
  "site/.git/config": "secret",
  "site/index.html": "home",
  "site/teach.html": "teach",
  "site/part/index.html": "part",
  "site/a #1 & 100%é.txt": "0123456789",
  "site/engine.wasm": "",
});
for (const [link, target] of Object.entries({
  "site/out.txt": "../secret.txt",
  "site/up": "..",
  "site/beside": "../site-private",
  "site/shown.txt": ".env",
  "site/loop": "loop",
  "site/alias.html": "teach.html",
  linked: "site",
}))
  symlinkSync(target, join(folder, link));
execFileSync("mkfifo", [join(folder, "site/pipe")]);

const serve = (flags, PORT = "0") =>
  startServer(process.execPath, ["lib/cli.js", "serve", join(folder, "linked"), ...flags], {
    env: { ...process.env, PORT },
  });

let server = null;
beforeAll(async () => {
  server = await serve([]);
});
afterAll(() => server.stop());

/** As written, since fetch would tidy the path. */
async function send(request, url = server.url) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  socket.write(request, "latin1");
  const answer = await text(socket);
  return { status: Number(answer.split(" ")[1]), body: answer.split("\r\n\r\n")[1], answer };
}

const get = (path, headers = "Host: localhost", url = undefined) =>
  send(`GET ${path} HTTP/1.1\r\n${headers}\r\nConnection: close\r\n\r\n`, url);

test("it listens on loopback, and says how to let phones in", () => {
  expect(server.output()).toMatch(/^Serving at http:\/\/127\.0\.0\.1:\d+\/\nOnly this computer.*--host/);
});

test.each([
  ["", "home"],
  ["teach.html?x=1", "teach"],
  ["teach", "teach"],
  ["alias.html", "teach"],
  ["part/", "part"],
  [encodeURIComponent("a #1 & 100%é.txt"), "0123456789"],
])("/%s is served", async (path, body) => {
  expect(await (await fetch(server.url + path)).text()).toBe(body);
});

test("a folder gets its slash, a file its type, and a rebuild shows at once", async () => {
  expect((await fetch(`${server.url}part?x=1`)).url).toBe(`${server.url}part/?x=1`);
  expect((await fetch(`${server.url}engine.wasm`)).headers.get("Content-Type")).toBe("application/wasm");
  write({ "site/new.txt": "new" });
  expect((await get("/new.txt")).body).toBe("new");
});

test.each([
  ...[
    "..",
    "%2e%2e",
    "%2E.",
    "%252e%252e",
    "%c0%ae%c0%ae",
    "%ef%bc%8e%ef%bc%8e",
    "....",
    "part/../..",
  ].flatMap((dots) => ["/", "%2f", "\\", "%5c"].map((slash) => `/${dots}${slash}secret.txt`)),
  ...["/..%2fsite", "/..%2fsite-private/", `/${folder}/secret.txt`, "../secret.txt", "/secret.txt%00"],
  ...["/.env", "/%2eenv", "/.git/config", "/part/..%2f.env", "/shown.txt"],
  ...["/out.txt", "/up/secret.txt", "/beside/", "/beside", "/loop", "/pipe"],
  ...["/%", "/%zz", "/index.html%00", `/${"a".repeat(5000)}`],
])("%s is refused", async (path) => {
  const { status, answer } = await get(path);
  expect([400, 404]).toContain(status);
  expect(answer).not.toContain("secret");
});

test.each([
  ["nonsense\r\n\r\n", 400],
  ["\x16\x03\x01\x02\0\x01\0\x01\xfc\x03\x03", 400],
  ["GET / HTTP/9.9\r\n\r\n", 400],
  ["GET / HTTP/1.1\r\nConnection: close\r\n\r\n", 400],
  ["GET / HTTP/1.0\r\nHost: [\r\n\r\n", 400],
  ["DELETE /index.html HTTP/1.0\r\n\r\n", 405],
  ["GET / HTTP/1.0\r\nRange: bytes=3-1\r\n\r\n", 416],
  ["GET / HTTP/1.0\r\nRange: bytes=99-\r\n\r\n", 416],
  ["GET / HTTP/1.0\r\nRange: bytes=1-2\r\n\r\n", 206],
  [`GET / HTTP/1.0\r\nCookie: ${"a".repeat(20_000)}\r\n\r\n`, 431],
])("request %# gets its status, and the next one an answer", async (request, status) => {
  expect((await send(request)).status).toBe(status);
  expect((await get("/")).body).toBe("home");
});

test("another site's name for this computer is turned away, unless --host is given", async () => {
  expect((await get("/", "Host: elsewhere.example")).status).toBe(403);
  const open = await serve(["--host", "127.0.0.1"]);
  onTestFinished(open.stop);
  expect((await get("/", "Host: elsewhere.example", open.url)).body).toBe("home");
});

test("a busy port is named, and --port comes before $PORT", async () => {
  const { port } = new URL(server.url);
  await expect(serve([], port)).rejects.toThrow(`error: Port ${port} is in use.`);
  const other = await serve(["--port", "0"], port);
  onTestFinished(other.stop);
  expect(other.url).not.toBe(server.url);
});

test("on every interface, it lists the addresses that phones can use", () => {
  const lo = [{ address: "127.0.0.1", family: "IPv4", internal: true }];
  const en0 = [
    { address: "fe80::1", family: "IPv6", internal: false },
    { address: "192.168.1.7", family: "IPv4", internal: false },
  ];
  const everywhere = { address: "0.0.0.0", port: 8080 };
  expect(describeAddresses(everywhere, { lo, en0 })).toMatch(
    /phones.*:\n {2}http:\/\/192.168.1.7:8080\/ \(en0\)$/,
  );
  expect(describeAddresses(everywhere, { lo })).toContain("on no network");
  expect(describeAddresses({ address: "fd00::7", port: 80 }, {})).toMatch(
    /http:\/\/\[fd00::7\]:80\/\nAnyone/,
  );
});
