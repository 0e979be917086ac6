// lab.html and embed.html: a lab that holds what the address carries. Each link gets a box of its own, so one
// never touches another's draft.

import "./foldlab";
import type { Files } from "./engine";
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

function filesOf({ file, leftOut }: Shared & { kind: "settings" }): Files {
  if (file) return { [file.name]: new Blob([file.bytes]) };
  return leftOut === undefined ? {} : { [leftOut]: null };
}

function show(shared?: Shared & { kind: "settings" }): void {
  const lab = document.createElement("fold-lab");
  const query = new URLSearchParams(location.search);
  for (const name of LOOKS) if (query.has(name)) lab.setAttribute(name, query.get(name) ?? "");
  if (shared) {
    lab.id = `link-${fingerprint(location.hash)}`;
    lab.receive(shared.text, filesOf(shared));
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
    const { file, leftOut } = shared;
    const lack =
      leftOut && `This link does not include the sender's table, ${leftOut}. Open your copy of it to run.`;
    say(file ? `This link includes a table, ${file.name}.` : (lack ?? ""), "plain");
    show(shared);
  } else location.replace(`quiz.html${hash}`);
}

addEventListener("hashchange", open);
void open();
