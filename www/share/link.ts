// What a link carries in its fragment, which a browser never sends to a server:
//
//     #KIND=VERSION.PAYLOAD.LENGTH
//
// LENGTH counts the payload's characters and comes last, so a link that was cut anywhere is known to be.
// This module moves bytes. It must never know what the text in a link means, nor act on it.

import { INFLATED_BYTES, LINK_CHARACTERS } from "../limits";
import { fromBase64Url, toBase64Url } from "./base64";
import { deflate, inflate } from "./deflate";

export interface SharedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export type Shared =
  /** `leftOut` names a file of the sender's that the text reads and the link does not carry. */
  | { kind: "settings"; text: string; file?: SharedFile; leftOut?: string }
  /** A whole quiz's Markdown. */
  | { kind: "quiz"; text: string }
  /** A quiz that comes with the site. The name holds only letters, digits, `-` and `_`. */
  | { kind: "bundled"; name: string };

const KINDS = ["settings", "quiz", "bundled"] as const;
const VERSION = 1;
const NEWLINE = 10;
const MOST = `${INFLATED_BYTES.toLocaleString("en")} bytes, packed into ${LINK_CHARACTERS.toLocaleString("en")} characters`;

const MESSAGES = {
  cut: "This link is cut off: its end is missing. Copy the whole link, or ask for it again.",
  damaged: "This link is damaged: some of its characters have changed. Ask for it again.",
  newer: "This link was made by a newer version of foldlab than this site has.",
  large: `This is more than a link can hold: the limit is ${MOST}. Send it as a file instead.`,
};

/** Its message is for the reader. */
export class LinkError extends Error {
  override name = "LinkError";

  constructor(readonly problem: keyof typeof MESSAGES) {
    super(MESSAGES[problem]);
  }
}

/** The address of `page`, carrying `shared`. Rejects with a `LinkError` if it would not open. */
export async function makeLink(page: string | URL, shared: Shared): Promise<string> {
  const payload = shared.kind === "bundled" ? shared.name : toBase64Url(await deflate(pack(shared)));
  if (!/^[\w-]+$/.test(payload)) throw new TypeError(`"${payload}" cannot name a bundled quiz.`);
  if (payload.length > LINK_CHARACTERS) throw new LinkError("large");
  return new URL(`#${shared.kind}=${VERSION}.${payload}.${payload.length}`, page).href;
}

/** Reads `location.hash`. Gives null for an ordinary anchor, and rejects with a `LinkError` for a bad link. */
export async function readLink(fragment: string): Promise<Shared | null> {
  const text = fragment.replace(/^#/, "");
  const kind = KINDS.find((name) => text !== "" && `${name}=`.startsWith(text.slice(0, name.length + 1)));
  if (!kind) return null;
  const payload = payloadOf(text.slice(kind.length + 1));
  if (kind === "bundled") return { kind, name: payload };
  try {
    const bytes = await inflate(fromBase64Url(payload), INFLATED_BYTES);
    if (!bytes) throw new LinkError("large");
    return unpack(kind, bytes);
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("damaged");
  }
}

function payloadOf(body: string): string {
  const [version = "", payload = "", end = ""] = body.split(".", 3);
  if (Number(version) > VERSION) throw new LinkError("newer");
  if (payload.length > LINK_CHARACTERS) throw new LinkError("large");
  // A mail program may take the bracket or comma after a link for part of it.
  const length = /^\d*/.exec(end)?.[0] ?? "";
  if (length !== String(payload.length)) {
    const isCut = String(payload.length).startsWith(length) || Number(length) > payload.length;
    throw new LinkError(isCut ? "cut" : "damaged");
  }
  if (version !== String(VERSION) || !/^[\w-]+$/.test(payload)) throw new LinkError("damaged");
  return payload;
}

/** One line of JSON, `[text]`, `[text, file name]` or `[text, null, name left out]`, and then the file's bytes. */
function pack({ text, file, leftOut }: { text: string; file?: SharedFile; leftOut?: string }): Blob {
  const head = JSON.stringify(file ? [text, file.name] : leftOut ? [text, null, leftOut] : [text]);
  const packed = new Blob([head, "\n", file?.bytes ?? ""]);
  if (packed.size > INFLATED_BYTES) throw new LinkError("large");
  return packed;
}

function unpack(kind: "settings" | "quiz", bytes: Uint8Array<ArrayBuffer>): Shared {
  const end = bytes.indexOf(NEWLINE);
  const head: unknown = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const [text, name, leftOut] = Array.isArray(head) ? head : [];
  if (end < 0 || typeof text !== "string") throw new LinkError("damaged");
  if (kind === "quiz") return { kind, text };
  if (typeof name !== "string") return typeof leftOut === "string" ? { kind, text, leftOut } : { kind, text };
  return { kind, text, file: { name, bytes: bytes.slice(end + 1) } };
}
