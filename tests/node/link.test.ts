import { deflateSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { INFLATED_BYTES, LINK_CHARACTERS } from "../../www/limits";
import { makeLink, readLink } from "../../www/share/link";
import { isScannable } from "../../www/share/qr";
import { phoneCanReach, reachOf } from "../../www/share/reach";

const PAGE = "https://example.org/course/lab.html";
const TEXT = 'data = blobs()  # <b>é 😀 "\\\ncv = KFold(n_splits=5)\n';
const fragmentOf = async (shared) => new URL(await makeLink(PAGE, shared)).hash;
const problemOf = (fragment) => readLink(fragment).catch((error) => error.problem);

function packed(bytes) {
  const payload = deflateSync(bytes).toString("base64url");
  return `#settings=1.${payload}.${payload.length}`;
}

test.each([
  { kind: "settings", text: TEXT },
  { kind: "settings", text: "" },
  { kind: "settings", text: TEXT, file: { name: "a\nb.xlsx", bytes: Uint8Array.from([10, 0, 255, 10]) } },
  { kind: "settings", text: TEXT, leftOut: "diabetes.csv" },
  { kind: "quiz", text: TEXT.repeat(500) },
  { kind: "bundled", name: "first-quiz_2" },
])("a $kind link gives back what went in", async (shared) => {
  expect(await readLink(await fragmentOf(shared))).toEqual(shared);
});

test("links of version 1 open", async () => {
  expect(
    await readLink("#settings=1.eJyLVkpJLElUsFUoSk1MiU8uLtOIUTq8Ui-5uCxGSTMmT0kHylOK5UrUSeIy1DHiAgDDhBBK.72"),
  ).toEqual({
    kind: "settings",
    text: 'data = read_csv("é.csv")\n',
    file: { name: "é.csv", bytes: new TextEncoder().encode("a,b\n1,2\n") },
  });
  expect(await readLink("#quiz=1.eJyLVlJWcMvPSSmOyVOK5QIAHeUEDA.30")).toEqual({
    kind: "quiz",
    text: "# Folds\n",
  });
  expect(await readLink("#bundled=1.folds.5")).toEqual({ kind: "bundled", name: "folds" });
});

test.each([
  { kind: "settings", text: TEXT },
  { kind: "bundled", name: "the-rotation" },
])("a $kind link cut at any place is known to be cut", async (shared) => {
  const fragment = await fragmentOf(shared);
  for (let end = 2; end < fragment.length; end++) expect(await problemOf(fragment.slice(0, end))).toBe("cut");
});

test("a changed character never gives other text", async () => {
  const fragment = await fragmentOf({ kind: "settings", text: TEXT });
  for (let at = "#settings=1.".length; at < fragment.lastIndexOf("."); at++) {
    const changed = fragment.slice(0, at) + (fragment[at] === "A" ? "g" : "A") + fragment.slice(at + 1);
    const outcome = await problemOf(changed);
    // Some bits before the checksum are only padding.
    if (outcome !== "damaged") expect(outcome.text).toBe(TEXT);
  }
});

test("punctuation after a link is ignored, and an anchor is no link", async () => {
  const fragment = await fragmentOf({ kind: "settings", text: TEXT });
  for (const end of [".", ").", ","]) expect((await readLink(fragment + end)).text).toBe(TEXT);
  for (const anchor of ["", "#", "#main", "#settings-table"]) expect(await readLink(anchor)).toBeNull();
});

test("a newer version and foreign contents are told apart", async () => {
  expect(await problemOf("#settings=2.abc")).toBe("newer");
  expect(await problemOf("#bundled=1.a/b.3")).toBe("damaged");
  for (const head of ["[1]\n", "{}\n", "null\n", '["a"]', "[\n"])
    expect(await problemOf(packed(head))).toBe("damaged");
});

test("a link that inflates past the limit is refused before the rest is inflated", async () => {
  let inflated = 0;
  class Metered extends DecompressionStream {
    get readable() {
      const transform = (chunk, controller) => {
        inflated += chunk.length;
        controller.enqueue(chunk);
      };
      return super.readable.pipeThrough(new TransformStream({ transform }));
    }
  }
  vi.stubGlobal("DecompressionStream", Metered);
  expect(await problemOf(packed(Buffer.alloc(25 * INFLATED_BYTES)))).toBe("large");
  vi.unstubAllGlobals();
  expect(inflated).toBeGreaterThan(INFLATED_BYTES);
  expect(inflated).toBeLessThan(2 * INFLATED_BYTES);
});

test("no link is made or read that is too long", async () => {
  await expect(makeLink(PAGE, { kind: "quiz", text: "a".repeat(INFLATED_BYTES) })).rejects.toThrow(
    /as a file/,
  );
  expect(await problemOf(`#quiz=1.${"A".repeat(LINK_CHARACTERS + 1)}`)).toBe("large");
});

test("a code scans across a room up to 600 bytes", () => {
  expect([600, 601].map((length) => isScannable("a".repeat(length)))).toEqual([true, false]);
  expect([1200, 1201].map((length) => isScannable("a".repeat(length), "desk"))).toEqual([true, false]);
});

test.each([
  ["file", ["file:///home/a/quiz.html", "about:srcdoc"]],
  [
    "loopback",
    ["localhost:8080", "a.localhost", "127.1", "127.9.0.1", "0.0.0.0", "[::1]", "[::ffff:127.0.0.1]"],
  ],
  ["network", ["192.168.1.4", "10.0.0.1", "172.31.0.1", "[fd00::1]", "laptop.local", "intranet"]],
  ["anyone", ["example.org", "localhost.example.org", "127.example.org", "172.32.0.1", "[2001:db8::1]"]],
])("addresses that reach: %s", (reach, hosts) => {
  for (const address of hosts.map((host) => (reach === "file" ? host : `http://${host}/`))) {
    expect(reachOf(address), address).toBe(reach);
    expect(phoneCanReach(address)).toBe(reach === "network" || reach === "anyone");
  }
});
