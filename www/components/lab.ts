// <fold-lab> joins the editor, the stores and the views. It decides nothing about data or scores.

import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { Editor } from "../editor/editor";
import type { Fix, Report } from "../engine";
import { carriesFiles, pastedTable } from "../files/transfer";
import { dedent } from "../state/dedent";
import { Draft } from "../state/draft";
import { OwnFile } from "../state/own-file";
import { Runner } from "../state/runner";
import labStyles from "../styles/lab.css?inline";
import resultStyles from "../styles/results.css?inline";
import { filePanel } from "./file-panel";
import { folds } from "./folds";
import { settingsProblems } from "./problems";
import { loadPlots } from "./results/charts";
import { deviceLine, runBar } from "./run-bar";
import { sharedStyles } from "./styles";
import { takeaway } from "./takeaway";
import { toolbar } from "./toolbar";

const TABLE_FILES = ".csv,.tsv,.txt,.xlsx,.xlsm";

export class FoldLab extends LitElement {
  static override styles = [sharedStyles, unsafeCSS(labStyles), unsafeCSS(resultStyles)];
  static override properties = { ownData: { type: Boolean, attribute: "own-data" } };
  /** Makes opening a file the main thing: the lab asks for one, and takes a drop or a paste anywhere on the page. */
  declare ownData?: boolean;

  readonly #draft = new Draft();
  readonly #runner = new Runner(this.#draft);
  readonly #file = new OwnFile(this.#draft);
  #editor?: Editor;
  /** The text that Reset goes back to; null until there is one. */
  #original: string | null = null;
  #listening?: AbortController;
  #isDraggedOver = false;

  constructor() {
    super();
    for (const store of [this.#draft, this.#runner, this.#file]) store.subscribe(() => this.requestUpdate());
    // Settings assigned before the element was defined hide the accessor below.
    if (Object.hasOwn(this, "settings")) {
      const { settings } = this;
      Reflect.deleteProperty(this, "settings");
      this.settings = settings;
    }
  }

  get settings(): string {
    this.#readInlineText();
    return this.#draft.text;
  }

  set settings(text: string) {
    this.#original ??= dedent(this.textContent ?? "") || String(text);
    this.#draft.set(String(text));
  }

  /** Gives the report once it is shown. Rejects with `diagnostics`, or with an AbortError if stopped or superseded. */
  async run(): Promise<Report> {
    this.#readInlineText();
    // A chart says so itself if its code does not arrive.
    loadPlots().catch(() => {});
    try {
      return await this.#runner.run(this.#file.writing);
    } finally {
      if (this.isConnected) {
        await this.updateComplete;
        await this.renderRoot.querySelector<LitElement>("fold-results")?.updateComplete;
      }
    }
  }

  stop(): void {
    this.#runner.stop();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal, capture: true };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      document.addEventListener(type, (event) => this.#onDrag(event), options);
    }
    document.addEventListener("paste", (event) => this.#onPaste(event), options);
    // While the page is being parsed, an element is connected before its text is there.
    document.addEventListener("DOMContentLoaded", () => this.requestUpdate(), options);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
    // An element that is only being moved is back in the page by then.
    queueMicrotask(() => this.isConnected || this.stop());
  }

  protected override willUpdate(): void {
    this.#readInlineText();
    if (this.hasUpdated) return;
    const position = [...document.querySelectorAll("fold-lab")].indexOf(this);
    const place = `${location.pathname.replace(/index\.html$/, "")}#${this.id || position}`;
    void this.#file.restore(place);
  }

  protected override updated(): void {
    const { problems } = this.#draft.state;
    this.#editor?.show(this.#draft.text);
    if (!problems || this.#draft.matches(problems.source))
      this.#editor?.underline(problems?.diagnostics ?? null);
  }

  protected override render(): TemplateResult {
    const [draft, runner] = [this.#draft, this.#runner];
    this.#editor ??= this.#createEditor();
    const editor = this.#editor;
    const invites = this.ownData === true;
    const { progress, result, status } = runner.state;
    const live = progress?.phase === "train" ? progress : null;
    const trained = result?.report.trainings ? result.report : undefined;
    const browse = invites && !this.#file.state.file ? undefined : this.#browse;

    return html`<div class="card ${this.#isDraggedOver ? "dragged-over" : ""}" tabindex="-1">
      <input type="file" accept=${TABLE_FILES} hidden @change=${this.#onPicked} />
      ${filePanel(this.#file, { browse: this.#browse, forget: this.#forget, invites })}
      ${toolbar(draft, { reset: this.#reset, undo: this.#undo, browse })}
      ${editor.dom}
      ${settingsProblems(draft, { select: (span) => editor.select(span), fix: this.#fix })}
      ${folds(draft)}
      ${runBar(draft, runner, this.#start)}
      ${trained && !live ? deviceLine(draft, trained, this.#start) : nothing}
      <fold-results
        aria-busy=${status === "running"}
        .result=${result}
        .progress=${live}
        .outdated=${result !== null && !draft.matches(result.source)}
        .detailed=${invites}
        @fix=${this.#onNoteFix}
      ></fold-results>
      ${trained || draft.state.preview?.trainings ? takeaway(draft.state.source, trained) : nothing}
    </div>`;
  }

  #createEditor(): Editor {
    return new Editor(this.renderRoot as ShadowRoot, this.#draft.text, {
      files: () => this.#draft.state.source.files,
      onEdit: (text) => {
        this.#original ??= "";
        this.#draft.type(text);
      },
      onRun: this.#start,
    });
  }

  #readInlineText(): void {
    if (this.#original !== null || !this.textContent?.trim()) return;
    this.#original = dedent(this.textContent);
    this.#draft.set(this.#original);
  }

  /** The page shows every outcome of a run, so a click has no use for the promise. */
  readonly #start = (): void => void this.run().catch(() => {});

  readonly #reset = (): void => {
    if (this.#file.state.picks.target === undefined) this.#draft.replace(this.#original ?? "");
    else this.#file.pick({});
  };

  readonly #undo = (): void => {
    this.#focus(".reset");
    this.#draft.undo();
  };

  readonly #fix = ({ settings }: Fix): void => {
    this.#focus(".run-bar .primary");
    this.#draft.replace(settings);
  };

  readonly #browse = (): void => this.renderRoot.querySelector<HTMLElement>("input[type=file]")?.click();

  readonly #forget = (): void => {
    this.#focus(".card");
    void this.#file.forget();
    // The result and the settings both tell of the file's contents.
    this.#runner.clear();
    this.#reset();
  };

  /** A control that vanishes would take the keyboard's place in the page with it, so it hands that on. */
  #focus(selector: string): void {
    this.renderRoot.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }

  #onNoteFix({ detail }: CustomEvent<Fix>): void {
    this.#fix(detail);
    this.#start();
  }

  async #open(picked: File): Promise<void> {
    const before = this.#file.state.file;
    await this.#file.open(picked);
    const { file, picks } = this.#file.state;
    if (file === before || picks.target !== undefined) return;
    // Settings that read the file just replaced could only complain of its absence.
    if (before && before.name !== file?.name && this.#draft.text.includes(before.name)) this.#reset();
    await this.updateComplete;
    this.#focus("#pick-Target");
  }

  #onPicked(event: Event): void {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) void this.#open(file);
    // Otherwise picking the same file again, once it is mended, would be no change.
    input.value = "";
  }

  #isMine(event: Event): boolean {
    const lab = event.composedPath().find((node) => node instanceof FoldLab);
    return lab ? lab === this : this.ownData === true;
  }

  #onDrag(event: DragEvent): void {
    if (!carriesFiles(event) || !this.#isMine(event)) return;
    event.preventDefault();
    // The editor would otherwise take the file for settings.
    event.stopPropagation();
    this.#isDraggedOver = event.type === "dragover";
    this.requestUpdate();
    const file = event.dataTransfer?.files[0];
    if (event.type === "drop" && file) void this.#open(file);
  }

  #onPaste(event: ClipboardEvent): void {
    const file = (this.#isMine(event) || this.matches(":focus-within")) && pastedTable(event);
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    void this.#open(file);
  }
}
