// <fold-teach> is the teacher's page: write or pick a quiz, hand it out, and mark it. The preview is its child,
// where the page's styles reach it.

import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { live } from "lit/directives/live.js";
import { historyButtons } from "../components/history-buttons";
import { icons } from "../components/icons";
import { prose } from "../components/prose";
import { retryMessage } from "../components/retry";
import { carriesFiles, save } from "../files/transfer";
import { plural } from "../plots/format";
import type { Problem, Rendered } from "../questions/engine";
import { drawSeed } from "../questions/work";
import { explain } from "../state/errors";
import { fingerprint } from "../state/fingerprint";
import teacherStyles from "../styles/teacher.css?inline";
import { article } from "./article";
import { ownQuizzes, type StoredQuiz } from "./kept-quizzes";
import { fileButton, fileStem, message, QUIZ_FILES, styles } from "./parts";
import { QuizChecker } from "./quiz-checker";
import { QuizEditor } from "./quiz-editor";
import { quizInFile } from "./quiz-file";
import { bundledQuizzes, isOwn, NEW, QuizStore, titleOf } from "./quiz-store";
import { fence, TEMPLATES } from "./templates";

export class FoldTeach extends LitElement {
  static override styles = [styles, unsafeCSS(teacherStyles)];
  static override properties = { failure: { state: true } };
  declare private failure?: string;

  readonly #store = new QuizStore();
  readonly #checker = new QuizChecker();
  #editor?: QuizEditor;
  #seed = 0;
  #previewed: unknown;
  #underlined?: Problem[];

  protected override firstUpdated(): void {
    this.replaceChildren();
    for (const store of [this.#store, this.#checker]) store.subscribe(() => this.requestUpdate());
    this.#store.subscribe(() => this.#read({ isTyping: this.#editor?.text === this.#store.state.quiz.text }));
    // A file dropped anywhere would otherwise replace the page. The editor would take it for text, hence `capture`.
    addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
    addEventListener("drop", (event) => this.#onDrop(event), { capture: true });
    this.#read();
  }

  #read({ isTyping = false } = {}): void {
    this.#checker.read(this.#store.state.quiz.text, this.#seed, { isTyping });
  }

  protected override updated(): void {
    const { preview, problems, status } = this.#checker.state;
    if (status !== "reading" && problems !== this.#underlined) {
      this.#underlined = problems;
      this.#editor?.underline(problems);
    }
    if (preview === this.#previewed) return;
    this.#previewed = preview;
    if (preview) this.#showPreview(preview);
    else this.replaceChildren();
  }

  #showPreview(preview: Rendered & { seed: number }): void {
    // Trying a question here is not the teacher's answer to anything, so none is kept.
    const shown = article(preview.html, { seed: String(preview.seed), answer: "null" });
    for (const lab of shown.querySelectorAll("fold-lab")) lab.setAttribute("no-draft", "");
    for (const heading of shown.querySelectorAll("h1, h2, h3")) heading.setAttribute("aria-level", "3");
    this.replaceChildren(shown);
    void this.#showEdited(preview);
  }

  /** Scrolls the preview, and not the page, to the question that is being written. */
  async #showEdited({ questions }: Rendered): Promise<void> {
    const cursor = this.#editor?.line ?? 0;
    const shown = [...this.querySelectorAll("fold-question")];
    await Promise.all(shown.map((question) => question.updateComplete));
    const edited = shown[questions.findLastIndex(({ line }) => line <= cursor)];
    const paper = this.renderRoot.querySelector(".paper") as HTMLElement;
    if (edited) paper.scrollTop += edited.getBoundingClientRect().top - paper.getBoundingClientRect().top - 8;
  }

  #onDrop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    for (const file of files) {
      if (/\.(md|markdown)$|-quiz[^.]*\.txt$/i.test(file.name)) void this.#openFile(file);
      else void this.renderRoot.querySelector("fold-marking")?.addFile(file);
    }
  }

  readonly #openFile = async (file: File): Promise<void> => {
    try {
      this.#store.add(await quizInFile(file));
      this.failure = undefined;
    } catch (error) {
      this.failure = explain(error);
    }
  };

  protected override render(): TemplateResult {
    const { quiz } = this.#store.state;
    this.#editor ??= new QuizEditor(this.renderRoot as ShadowRoot, (text) => {
      this.#store.edit(text);
      this.requestUpdate();
    });
    this.#editor.show(quiz);
    const { preview, status, problems } = this.#checker.state;
    // While a new text is being read, the last one stands in, and cannot be handed out.
    const usable =
      status !== "broken" && preview?.questions.length && !preview.warnings.length ? preview : null;
    const newest = status === "broken" ? quiz.text : preview?.text;
    const versions = newest ? [...new Set([newest, ...[...quiz.versions].reverse()])] : [];
    const keepVersion = ({ detail }: CustomEvent<string>): void => this.#store.keepVersion(detail);
    const redraw = (): void => {
      this.#seed = drawSeed();
      this.#read();
    };
    const varies = preview?.questions.some(({ variants }) => variants > 1);

    return html`<h2><span class="step">1</span> Write or pick a quiz</h2>
      <div class="card workspace">
        ${this.#toolbar()}
        <div role="alert">${this.#notices()}</div>
        <div class="panes">
          <div class="writing">${this.#editor.dom}${this.#templates()}</div>
          <section class="previewing" aria-labelledby="preview">
            <div class="heading">
              <p class="eyebrow" id="preview">${status === "broken" && preview ? "Last good preview" : "Preview"}</p>
              ${varies ? html`<button class="quiet small" @click=${redraw}>Another student’s numbers</button>` : nothing}
            </div>
            <div class="paper" tabindex="0" role="group" aria-label="The quiz"><slot></slot></div>
          </section>
        </div>
        <div class="verdict" role="status">${this.#verdict()}</div>
      </div>
      ${this.#keeping()}

      <h2><span class="step">2</span> Hand it out</h2>
      <fold-hand-out .quiz=${usable} .problems=${problems.length} ?inert=${status === "reading"}
        @handed-out=${keepVersion}></fold-hand-out>

      <h2><span class="step">3</span> Mark the codes</h2>
      <fold-marking .versions=${versions} .quizTitle=${titleOf(quiz.text)} .isBroken=${status === "broken"}
        @marked=${keepVersion}></fold-marking>`;
  }

  #toolbar(): TemplateResult {
    const store = this.#store;
    const { quiz } = store.state;
    const option = ({ id, text }: StoredQuiz): TemplateResult =>
      html`<option value=${id} .selected=${live(id === quiz.id)}>${titleOf(text)}</option>`;
    const group = (label: string, quizzes: StoredQuiz[]): unknown =>
      quizzes.length > 0 ? html`<optgroup label=${label}>${quizzes.map(option)}</optgroup>` : nothing;
    const remove = (): void => {
      this.#focusPicker();
      store.delete();
    };
    return html`<div class="toolbar">
      <label for="quiz">Quiz</label>
      <select id="quiz" @change=${(event: Event) => store.open((event.target as HTMLSelectElement).value)}>
        <option value=${NEW} .selected=${live(quiz.id === NEW)}>A new quiz</option>
        ${group("Yours", ownQuizzes())} ${group("Ready-made", bundledQuizzes())}
      </select>
      <div class="end">
        ${this.#editor && historyButtons(this.#editor.history)}
        ${fileButton(html`${icons.open} Open a quiz file`, QUIZ_FILES, this.#openFile, "quiet")}
        <button class="quiet" @click=${this.#save}>${icons.save} Save</button>
        <button class="quiet" ?disabled=${!isOwn(quiz)} @click=${remove}>Delete</button>
      </div>
    </div>`;
  }

  readonly #save = (): void => {
    const { text } = this.#store.state.quiz;
    save(`${fileStem(titleOf(text))}.md`, text, "text/markdown");
    this.#store.noteSaved();
  };

  /** Where the quiz is safe, and its earlier versions. */
  #keeping(): unknown {
    const { quiz } = this.#store.state;
    if (!isOwn(quiz)) return nothing;
    const unsaved = quiz.saved
      ? "Your latest changes have not been saved to a file."
      : "This quiz has never been saved to a file.";
    const risk = "A browser may erase what it keeps: Safari does after seven days without a visit.";
    const button = html`<button @click=${this.#save}>${icons.save} Save my copy, with the key</button>`;
    const version = (text: string, at: number): TemplateResult => {
      const name = `${fileStem(titleOf(text))}-version-${at + 1}.md`;
      return html` <button class="link" @click=${() => save(name, text, "text/markdown")}>Save version ${at + 1}</button>`;
    };
    return html`<div class="keeping">
      ${quiz.saved === fingerprint(quiz.text) ? nothing : message("caution", `${unsaved} ${risk}`, button)}
      ${
        quiz.versions.some((text) => text !== quiz.text)
          ? html`<p class="aside">Earlier versions are kept, and their codes are marked too.${quiz.versions.map(version)}</p>`
          : nothing
      }
    </div>`;
  }

  /** A button that vanishes would take the keyboard's place in the page with it. */
  #focusPicker(): void {
    this.renderRoot.querySelector<HTMLElement>("#quiz")?.focus();
  }

  #notices(): unknown[] {
    const { deleted, isKept } = this.#store.state;
    const undo = (quiz: StoredQuiz): void => {
      this.#focusPicker();
      this.#store.undoDelete(quiz);
    };
    return [
      this.failure && message("bad", this.failure),
      deleted.map((quiz) =>
        message(
          "",
          `Deleted “${titleOf(quiz.text)}”.`,
          html`<button @click=${() => undo(quiz)}>${icons.undo} Undo</button>`,
        ),
      ),
      isKept
        ? nothing
        : message("caution", "This browser cannot store your quiz. Save it as a file before you leave."),
    ];
  }

  #templates(): TemplateResult {
    const kinds = Object.keys(TEMPLATES) as (keyof typeof TEMPLATES)[];
    return html`<div class="chips templates" role="group" aria-label="Add a question">
      <span class="aside" aria-hidden="true">Add</span>
      ${kinds.map((kind) => html`<button class="chip small" @click=${() => this.#editor?.append(fence(kind))}>${kind}</button>`)}
    </div>`;
  }

  #verdict(): unknown {
    const { preview, problems, fault, status } = this.#checker.state;
    if (fault) return retryMessage(fault, () => this.#read());
    if (problems.length > 0) {
      return problems.map(
        ({ line, message }) => html`<div class="message bad"><p>
          <button class="link" @click=${() => this.#editor?.select(line)}>Line ${line}</button> ${prose(message)}
        </p></div>`,
      );
    }
    if (status !== "checked" || !preview) return html`<p class="aside">Checking…</p>`;
    const { questions } = preview;
    if (questions.length === 0) return html`<p class="aside">There are no questions yet.</p>`;
    const points = questions.reduce((sum, question) => sum + question.points, 0);
    return html`<p class="aside">${icons.right} ${plural(questions.length, "question")}, ${plural(points, "point")}. No mistakes found.</p>`;
  }
}
