// The reader's own file, the columns picked from it, and their survival of a reload.

import { type Diagnostic, describeFile, type FileSummary, suggestSettings } from "../engine";
import type { KeptFile, Picks, Work } from "../files/keep";
import type { Draft } from "./draft";
import { diagnosticsOf } from "./errors";
import { FileSlot } from "./file-slot";
import { Store } from "./store";

/** A picked file turns unreadable once it is saved again, so any up to this many bytes is copied. */
const COPIED_BYTES = 64 << 20;

export interface OpenFile extends KeptFile {
  summary: FileSummary;
}

interface State {
  file: OpenFile | null;
  picks: Picks;
  /** The name of the file being read. */
  opening: string | null;
  refusal: { title: string; diagnostics: Diagnostic[] } | null;
  /** False where the browser refuses storage, or another tab has taken the file's place in it. */
  kept: boolean;
}

export class OwnFile extends Store<State> {
  readonly #draft: Draft;
  #slot = new FileSlot("");
  /** A file that came back from storage, until the engine has described it. */
  #restored: (KeptFile & { picks: Picks }) | null = null;
  #requests = 0;
  #writing: Promise<void> | null = null;

  constructor(draft: Draft) {
    super({ file: null, picks: {}, opening: null, refusal: null, kept: true });
    this.#draft = draft;
    let { source, preview } = draft.state;
    draft.subscribe(() => {
      const [isEdited, isAnswered] = [source.text !== draft.text, preview !== draft.state.preview];
      ({ source, preview } = draft.state);
      if (isEdited) this.#keepWork();
      // An engine that failed while the page was loading is back.
      if (isAnswered && this.state.opening === null) void this.#describeRestored();
    });
  }

  /** Brings back the file kept at `place`, with its settings unless the text changes meanwhile. */
  async restore(place: string): Promise<void> {
    const { text } = this.#draft;
    this.#slot = new FileSlot(place);
    const kept = await this.#slot.load();
    if (!kept || this.#requests > 0) return;
    const { name, blob, picks, settings } = kept;
    this.#restored = { name, blob, picks };
    this.#draft.history.file = { id: 0, name };
    this.#draft.setFiles({ [name]: blob });
    if (this.#draft.text === text) this.#draft.history.switchTo(settings);
    else this.#keepWork();
    await this.#describeRestored();
  }

  /** Another tab wrote, and may have replaced or forgotten the file. */
  hear(event: StorageEvent): void {
    if (this.#slot.isNamedBy(event) && !this.#slot.isHeld) this.#keepWork();
  }

  async open(picked: File): Promise<void> {
    const copy = async (): Promise<Blob> =>
      picked.size > COPIED_BYTES ? picked : new Blob([await picked.arrayBuffer()]);
    const file = await this.#describe(picked.name, copy);
    if (!file) return;
    const { name, blob } = file;
    // A corrected copy of the same file carries on with the same picks, if they were made on its first sheet.
    const isSame = name === this.state.file?.name && this.state.picks.sheet === undefined;
    this.#restored = null;
    this.update({ file, picks: isSame ? this.state.picks : {}, kept: true });
    this.#draft.history.file = { id: 0, name };
    this.#draft.setFiles({ [name]: blob });
    const kept = await this.#slot.keepFile({ name, blob }, this.#work());
    this.update({ kept });
  }

  async pickSheet(sheet: string): Promise<void> {
    const open = this.state.file;
    const file = open && (await this.#describe(open.name, async () => open.blob, sheet));
    if (!file) return;
    this.update({ file, picks: { sheet } });
    this.#keepWork();
  }

  /** Settles once the latest pick has written its settings; null when it already has. */
  get writing(): Promise<void> | null {
    return this.#writing;
  }

  /** Once there is a target, every pick writes the settings afresh. */
  pick(change: Picks): void {
    const picks = { ...this.state.picks, ...change };
    this.update({ picks, refusal: null });
    this.#keepWork();
    const writing = this.#write(picks).finally(() => {
      if (this.#writing === writing) this.#writing = null;
    });
    this.#writing = writing;
  }

  async forget(): Promise<void> {
    this.#requests++;
    this.#restored = null;
    const { kept } = this.state;
    this.update({ file: null, picks: {}, opening: null, refusal: null });
    this.#draft.setFiles({});
    this.#draft.history.file = undefined;
    this.#draft.history.erase(({ file }) => file !== undefined);
    try {
      await this.#slot.forget();
    } catch (error) {
      if (kept) this.#refuse("The file could not be removed from this browser's storage", error);
    }
  }

  async #write(picks: Picks): Promise<void> {
    const { file } = this.state;
    if (!file || picks.target === undefined) return;
    try {
      const { files } = this.#draft.state.source;
      const text = await suggestSettings(file.name, { ...picks, target: picks.target }, { files });
      if (picks === this.state.picks) this.#draft.replace(text);
    } catch (error) {
      if (picks === this.state.picks) this.#refuse("These columns cannot be used", error);
    }
  }

  async #describeRestored(): Promise<void> {
    if (!this.#restored) return;
    const { name, blob, picks } = this.#restored;
    const file = await this.#describe(name, async () => blob, picks.sheet);
    if (!file) return;
    this.#restored = null;
    this.update({ file, picks });
  }

  /** Gives null if the file is refused, which leaves the earlier one in place, or if a later request came. */
  async #describe(name: string, read: () => Promise<Blob>, sheet?: string): Promise<OpenFile | null> {
    const ticket = ++this.#requests;
    this.update({ opening: name, refusal: null });
    try {
      const blob = await read();
      const summary = await describeFile(name, { files: { [name]: blob }, sheet });
      return ticket === this.#requests ? { name, blob, summary } : null;
    } catch (error) {
      if (ticket === this.#requests) this.#refuse(`${name} could not be opened`, error);
      return null;
    } finally {
      if (ticket === this.#requests) this.update({ opening: null });
    }
  }

  #refuse(title: string, error: unknown): void {
    this.update({ refusal: { title, diagnostics: diagnosticsOf(error) } });
  }

  #work(): Work {
    return { picks: (this.#restored ?? this.state).picks, settings: this.#draft.text };
  }

  #keepWork(): void {
    if (!(this.state.file ?? this.#restored)) return;
    void this.#slot.keepWork(this.#work()).then((kept) => kept === this.state.kept || this.update({ kept }));
  }
}
