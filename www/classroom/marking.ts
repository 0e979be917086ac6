// <fold-marking> takes a class's codes, in any text, and shows what the engine makes of them.

import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { live } from "lit/directives/live.js";
import { icons } from "../components/icons";
import { retryMessage } from "../components/retry";
import { save } from "../files/transfer";
import { plural } from "../plots/format";
import { engine, type Gradebook } from "../questions/engine";
import { explain } from "../state/errors";
import { readStored, writeStored } from "../state/storage";
import markingStyles from "../styles/marking.css?inline";
import { headline, marksTable, questionResults, uncountedCodes } from "./gradebook";
import { fileButton, fileStem, message, styles, textOf } from "./parts";

/** In the tab's own storage: the codes survive a reload, and students' names do not outlast the tab. */
const CODES = "foldlab:codes:1";
const EXPORTS = ".csv,.tsv,.txt,.xlsx";

export class FoldMarking extends LitElement {
  static override styles = [styles, unsafeCSS(markingStyles)];
  static override properties = {
    quizTitle: { attribute: false },
    isBroken: { attribute: false },
    versions: { attribute: false, hasChanged: (now: unknown, old: unknown) => String(now) !== String(old) },
    codes: { state: true },
    book: { state: true },
    isMarking: { state: true },
    isUnsaved: { state: true },
    failure: { state: true },
    badFile: { state: true },
  };
  /** The quiz's texts, the newest first. Empty while it is being read. */
  declare versions: string[];
  declare quizTitle: string;
  /** Whether some of the newest text cannot be read. */
  declare isBroken: boolean;
  declare private codes: string;
  declare private book?: Gradebook;
  declare private isMarking?: boolean;
  declare private isUnsaved?: boolean;
  declare private failure?: string;
  declare private badFile?: string;
  #marking?: AbortController;

  constructor() {
    super();
    this.codes = String(readStored(CODES, "sessionStorage").text ?? "");
  }

  /** The file's text joins what is in the box, where a mistyped code can be corrected. */
  readonly addFile = async (file: File): Promise<void> => {
    try {
      const text = await textOf(file);
      if ((await engine().ask("countCodes", text)) === 0)
        throw new Error(`There are no hand-in codes in ${file.name}. A code begins with QZ.`);
      this.#setCodes(this.codes.trim() ? `${this.codes.trimEnd()}\n${text}` : text);
    } catch (error) {
      this.badFile = explain(error);
    }
    this.scrollIntoView({ block: "nearest" });
  };

  #setCodes(text: string): void {
    this.codes = text;
    this.badFile = undefined;
    this.isUnsaved = !writeStored(CODES, { text }, "sessionStorage");
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("versions") || changed.has("codes")) void this.#mark();
  }

  async #mark(): Promise<void> {
    this.#marking?.abort();
    this.#marking = new AbortController();
    const [{ signal }, { versions, codes }] = [this.#marking, this];
    let [book, failure]: [Gradebook?, string?] = [];
    this.isMarking = true;
    try {
      if (versions.length > 0 && codes.trim()) book = await engine(signal).ask("gradebook", versions, codes);
    } catch (error) {
      failure = explain(error);
    }
    if (signal.aborted) return;
    Object.assign(this, { book, failure, isMarking: false });
    // Only the newest text can read these codes. Its QR code may have been scanned straight off the page.
    if (book?.students.some(({ version }) => version === 0)) this.#keepVersion();
  }

  #keepVersion(): void {
    this.dispatchEvent(new CustomEvent("marked", { detail: this.versions[0] }));
  }

  readonly #showLine = (line: number): void => {
    const box = this.renderRoot.querySelector("textarea") as HTMLTextAreaElement;
    const lines = box.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    box.focus();
    box.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
    box.scrollTop = (box.scrollHeight * (line - 2)) / lines.length;
  };

  protected override render(): TemplateResult {
    const { book, failure, badFile, isUnsaved } = this;
    return html`<div class="card">
      <div class="panel">
        <label for="codes"><b>Hand-in codes.</b> Paste them, with or without other text, or drop a form’s CSV export on this page.</label>
        <textarea id="codes" class="field" rows="6" wrap="off" spellcheck="false" autocomplete="off"
          placeholder="QZ…" .value=${live(this.codes)}
          @input=${(event: Event) => this.#setCodes((event.target as HTMLTextAreaElement).value)}></textarea>
        <div class="buttons">
          ${fileButton(html`${icons.open} Open a form’s export`, EXPORTS, this.addFile)}
          <p class="aside" role="status">${this.#status()}</p>
        </div>
        <div role="alert">${[
          badFile && message("bad", badFile),
          failure && retryMessage(failure, () => this.#mark()),
          isUnsaved
            ? message("caution", "This browser cannot store these codes, so a reload would lose them.")
            : nothing,
        ]}</div>
      </div>
      <div aria-busy=${this.isMarking === true}>${book && this.#results(book)}</div>
    </div>`;
  }

  #status(): unknown {
    const { book, codes } = this;
    if (!codes.trim()) return nothing;
    if (this.versions.length === 0) return "These will be marked once the quiz above is ready.";
    if (this.isMarking) return html`<span class="delayed">Marking…</span>`;
    if (!book) return nothing;
    const [marked, left] = [book.students.length, book.uncounted.length];
    if (marked + left === 0) return "There are no codes in this text. A code begins with QZ.";
    return `Marked ${plural(marked, "code")}.${left > 0 ? ` ${left} not counted.` : ""}`;
  }

  #results(book: Gradebook): unknown[] {
    const download = (): void => {
      save(`${fileStem(this.quizTitle)}-marks.csv`, book.csv, "text/csv");
      if (!this.isBroken) this.#keepVersion();
    };
    const unread =
      "Some of the quiz above cannot be read. Those questions are marked as they were handed out.";
    const faults = [this.isBroken && unread, ...book.questions.map(({ fault }) => fault)];
    return [
      book.uncounted.length > 0
        ? html`<div class="panel">${uncountedCodes(book, this.#showLine)}</div>`
        : nothing,
      book.students.length > 0
        ? html`<div class="panel">
              <div class="heading">
                <div><h3>Marks</h3><p class="aside">${headline(book)}</p></div>
                <button class="primary" ?disabled=${this.isMarking} @click=${download}>${icons.save} Download the gradebook (CSV)</button>
              </div>
              ${faults.map((fault) => (fault ? message("caution", fault) : nothing))}
              ${marksTable(book)}
            </div>
            <div class="panel"><h3>Question by question</h3>${questionResults(book)}</div>`
        : nothing,
    ];
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "fold-marking": FoldMarking;
  }
}
