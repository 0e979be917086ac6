// Where a lab keeps the reader's file. All tabs of a page share the slot, and none may spoil another's work.
//
// The slot holds the file that was opened last, with the latest settings for it. A stamp in localStorage tells the
// other tabs that it has changed hands.

import { forget, type KeptFile, keepFile, keepWork, load, type Work } from "../files/keep";
import { askToPersist, readStored, writeStored } from "./storage";

const PREFIX = "foldlab:file:1:";

export class FileSlot {
  readonly #place: string;
  readonly #key: string;
  /** The slot's stamp when this tab's file went in, or null while the slot does not hold that file. */
  #claim: { stamp: unknown } | null = null;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(place: string) {
    this.#place = place;
    this.#key = PREFIX + place;
  }

  /** Whether the slot holds this tab's file. */
  get isHeld(): boolean {
    return this.#claim !== null && this.#claim.stamp === this.#stamp;
  }

  async load(): Promise<(KeptFile & Work) | null> {
    const stamp = this.#stamp;
    const kept = await load(this.#place).catch(() => null);
    if (!kept) return null;
    this.#claim ??= { stamp };
    // In version 1, each tab had its own settings here.
    const { stamp: ownStamp, settings } = readStored(this.#key, "sessionStorage");
    return ownStamp === stamp && typeof settings === "string" ? { ...kept, settings } : kept;
  }

  /** Gives whether it worked. If not, an earlier file stays in the slot, with its own work. */
  keepFile(file: KeptFile, work: Work): Promise<boolean> {
    return this.#inTurn(async () => {
      this.#claim = null;
      await keepFile(this.#place, file, work);
      writeStored(this.#key, { stamp: Math.random() });
      this.#claim = { stamp: this.#stamp };
      askToPersist();
      return true;
    }).catch(() => false);
  }

  keepWork(work: Work): Promise<boolean> {
    return this.#inTurn(async () => {
      if (!this.isHeld) return false;
      await keepWork(this.#place, work);
      return true;
    }).catch(() => false);
  }

  /** Leaves a file that another tab has put there since. */
  forget(): Promise<void> {
    return this.#inTurn(async () => {
      const isAnothers = this.#claim !== null && !this.isHeld;
      this.#claim = null;
      writeStored(this.#key, null, "sessionStorage");
      if (isAnothers) return;
      writeStored(this.#key, null);
      await forget(this.#place);
    });
  }

  isNamedBy({ key }: StorageEvent): boolean {
    return key === this.#key;
  }

  /** A large file takes a while to write, and what follows depends on whether it was. */
  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }

  get #stamp(): unknown {
    return readStored(this.#key).stamp;
  }
}
