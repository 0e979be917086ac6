// The survival of a box's edits. Knows nothing of what the text means.
//
// A tab keeps its own text in sessionStorage, so a reload shows what was on the screen. Every tab's draft is also
// in one list in localStorage, newest first, where a tab only ever replaces the draft that it is working on.

import type { Files } from "../engine";
import { type Draft, withPlainLineEnds } from "./draft";
import { fingerprint } from "./fingerprint";
import { type Area, recall, remember } from "./storage";
import { Store } from "./store";

/** The format's version is in the key, so that one version never overwrites another's drafts. */
const PREFIX = "foldlab:draft:1:";
const MOST_DRAFTS = 8;

interface State {
  /** Whether the box shows edits from an earlier visit. */
  isRestored: boolean;
  /** The box's drafts from other tabs and visits. */
  others: string[];
  /** False where storage is blocked or full. */
  isKept: boolean;
}

export class KeptDrafts extends Store<State> {
  readonly #draft: Draft;
  #key = "";
  #original = "";
  /** The draft in the list that the next edit replaces. */
  #current: string | null = null;
  /** Whether this tab worked on it, and did not merely find it. */
  #isOwn = false;
  /** The last text that was dealt with. */
  #seen = "";
  /** Files that came with a link, as opposed to one that the reader opened. */
  received: Files | null = null;

  constructor(draft: Draft) {
    super({ isRestored: false, others: [], isKept: true });
    this.#draft = draft;
    draft.subscribe(() => {
      const { text, files } = draft.state.source;
      if (!this.isAttached || text === this.#seen) return;
      this.#seen = text;
      // Settings for the reader's own file are kept with that file, and forgotten with it.
      if (files === this.received || Object.keys(files).length === 0) this.#keep(text);
    });
  }

  get isAttached(): boolean {
    return this.#key !== "";
  }

  /** A draft belongs to the text that it began from, so it stays with its box as others are added to a page. */
  attach(place: string, original: string, restores: boolean): void {
    this.#key = `${PREFIX}${place}:${fingerprint(original)}`;
    this.#original = original;
    const [own] = this.#read("sessionStorage");
    const text = restores ? (own ?? this.#list[0] ?? original) : this.#draft.text;
    this.#show(text);
    this.#isOwn = own !== undefined;
    this.update({ isRestored: restores && text !== original });
  }

  /** Shows a text that is no edit of the last one, which therefore stays in the list. */
  switchTo(text: string): void {
    this.#show(text);
    if (this.isAttached) this.#write("sessionStorage", [this.#seen]);
    this.update({ isRestored: false });
  }

  /** Another tab wrote. If it carried on from this tab's draft, or reset it, that draft is put back beside its own. */
  hear({ key }: StorageEvent): void {
    if (!this.isAttached || key !== this.#key) return;
    const [list, current] = [this.#list, this.#current];
    if (this.#isOwn && current !== null && !list.includes(current))
      this.#write("localStorage", [...list, current]);
    this.update({ others: list.filter((draft) => draft !== current) });
  }

  #show(text: string): void {
    this.#seen = withPlainLineEnds(text);
    if (this.#seen !== this.#draft.text) this.#draft.set(text);
    if (this.isAttached) this.#follow(this.#seen);
  }

  /** The reader changed the text. Going back to the original discards the draft. */
  #keep(text: string): void {
    const rest = this.#list.filter((draft) => draft !== this.#current && draft !== text);
    const isEdited = text !== this.#original;
    const isListed = this.#write("localStorage", isEdited ? [text, ...rest] : rest);
    this.#write("sessionStorage", [text]);
    // A draft that could not be replaced is still the one to replace.
    if (isListed) this.#follow(text);
    this.#isOwn = true;
    this.update({ isKept: isListed || !isEdited, isRestored: this.state.isRestored && isEdited });
  }

  #follow(text: string): void {
    const list = this.#list;
    const at = list.indexOf(text);
    this.#current = at < 0 ? null : text;
    // Starting after this one, so that always showing the first goes round them all.
    this.update({ others: [...list.slice(at + 1), ...list.slice(0, Math.max(at, 0))] });
  }

  get #list(): string[] {
    return this.#read("localStorage");
  }

  #read(area: Area): string[] {
    const texts = recall(this.#key, area);
    return Array.isArray(texts) ? texts.filter((text) => typeof text === "string") : [];
  }

  #write(area: Area, texts: string[]): boolean {
    return remember(this.#key, texts.length > 0 ? texts.slice(0, MOST_DRAFTS) : null, area);
  }
}
