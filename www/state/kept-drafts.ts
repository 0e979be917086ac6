// The survival of a box's edits. Knows nothing of what the text means.
//
// A tab keeps its own text in sessionStorage, so a reload shows what was on the screen. Every tab's draft is also
// in one list in localStorage, newest first, where a tab only ever replaces the draft that it is working on.

import { fingerprint } from "./fingerprint";
import { Store } from "./store";

/** The format's version is in the key, so that one version never overwrites another's drafts. */
const PREFIX = "foldlab:draft:1:";
const MOST_DRAFTS = 8;

type Area = "localStorage" | "sessionStorage";

interface State {
  /** Whether the box shows edits from an earlier visit. */
  isRestored: boolean;
  /** The box's drafts from other tabs and visits. */
  others: string[];
  /** False where storage is blocked or full. */
  isKept: boolean;
}

export class KeptDrafts extends Store<State> {
  #key: string | null = null;
  #original = "";
  /** The draft in the list that the next edit replaces. */
  #current: string | null = null;
  /** Whether this tab worked on it, and did not merely find it. */
  #isOwn = false;

  constructor() {
    super({ isRestored: false, others: [], isKept: true });
  }

  /** A draft belongs to the text that it began from, so it stays with its box as others are added to a page. */
  attach(place: string, original: string): void {
    this.#key = `${PREFIX}${place}:${fingerprint(original)}`;
    this.#original = original;
  }

  /** The text to open the box with. */
  restore(): string {
    const [own] = this.#read("sessionStorage");
    const text = own ?? this.#list[0] ?? this.#original;
    this.#follow(text);
    this.#isOwn = own !== undefined;
    this.update({ isRestored: text !== this.#original });
    return text;
  }

  /** The reader changed the text. Going back to the original discards the draft. */
  keep(text: string): void {
    if (this.#key === null) return;
    const rest = this.#list.filter((draft) => draft !== this.#current && draft !== text);
    const isEdited = text !== this.#original;
    const isListed = this.#write("localStorage", isEdited ? [text, ...rest] : rest);
    this.#write("sessionStorage", [text]);
    // A draft that could not be replaced is still the one to replace.
    if (isListed) this.#follow(text);
    this.#isOwn = true;
    this.update({ isKept: isListed || !isEdited, isRestored: this.state.isRestored && isEdited });
  }

  /** The box shows a text that is no edit of the last one, which therefore stays in the list. */
  switchTo(text: string): void {
    if (this.#key === null) return;
    this.#write("sessionStorage", [text]);
    this.#follow(text);
    this.update({ isRestored: false });
  }

  /** Another tab wrote. If it carried on from this tab's draft, or reset it, that draft is put back beside its own. */
  hear({ key }: StorageEvent): void {
    if (key === null || key !== this.#key) return;
    const [list, current] = [this.#list, this.#current];
    if (this.#isOwn && current !== null && !list.includes(current))
      this.#write("localStorage", [...list, current]);
    this.update({ others: list.filter((draft) => draft !== current) });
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
    try {
      // In a sandboxed frame, even naming the storage throws.
      const texts: unknown = JSON.parse(window[area].getItem(this.#key ?? "") ?? "[]");
      return Array.isArray(texts) ? texts.filter((text) => typeof text === "string") : [];
    } catch {
      return [];
    }
  }

  #write(area: Area, texts: string[]): boolean {
    try {
      if (texts.length === 0) window[area].removeItem(this.#key ?? "");
      else window[area].setItem(this.#key ?? "", JSON.stringify(texts.slice(0, MOST_DRAFTS)));
      return true;
    } catch {
      return false;
    }
  }
}
