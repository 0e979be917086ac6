// lab.html and embed.html: a lab that holds what the address carries. Each link gets a box of its own, so one
// never touches another's draft.

import "./foldlab";
import EXAMPLE from "./examples/blobs.py?raw";
import { LinkError, readLink, type Shared } from "./share/link";
import { LOOKS } from "./share/snippets";
import { fingerprint } from "./state/fingerprint";

const slot = document.querySelector("#lab") as HTMLElement;
const notice = document.querySelector("#notice") as HTMLElement;

function say(text: string, tone: "bad" | "plain"): void {
  notice.textContent = text;
  notice.className = tone;
}

function show(shared?: Shared & { kind: "settings" }): void {
  const lab = document.createElement("fold-lab");
  const query = new URLSearchParams(location.search);
  for (const name of LOOKS) if (query.has(name)) lab.setAttribute(name, query.get(name) ?? "");
  if (shared) {
    const { text, file } = shared;
    lab.id = `link-${fingerprint(location.hash)}`;
    lab.receive(text, file ? { [file.name]: new Blob([file.bytes]) } : {});
  } else lab.textContent = EXAMPLE;
  slot.replaceChildren(lab);
}

async function open(): Promise<void> {
  const { hash } = location;
  const shared = await readLink(hash).catch((error: LinkError) => error);
  if (hash !== location.hash) return;
  if (shared instanceof LinkError) {
    // A lab that is already on the page stays as it is.
    if (!slot.querySelector("fold-lab")) slot.replaceChildren();
    say(shared.message, "bad");
  } else if (!shared) {
    say("", "plain");
    show();
  } else if (shared.kind === "settings") {
    say(shared.file ? `This link includes a table, ${shared.file.name}.` : "", "plain");
    show(shared);
  } else location.replace(`quiz.html${hash}`);
}

addEventListener("hashchange", open);
void open();
