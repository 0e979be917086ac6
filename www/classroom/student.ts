// <fold-quiz> is the student's page: a link or a file in, a hand-in code out. The quiz itself is its child, where
// the page's styles reach it.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import { Fault } from "../engine/fault";
import { carriesFiles } from "../files/transfer";
import { forEngine } from "../questions/attempt";
import { engine } from "../questions/engine";
import type { FoldQuestion, Mode } from "../questions/question";
import { makeLink } from "../share/link";
import { explain } from "../state/errors";
import { article } from "./article";
import { outline, quizIn, startPage } from "./opening";
import { copy, styles } from "./parts";
import { quizInFile } from "./quiz-file";
import {
  eraseSessions,
  keepSession,
  lessonName,
  newSession,
  readSession,
  type Session,
  sessionKey,
} from "./session";
import { cover, handInForm, linkNotice, NOT_SAVED, receipt, resetDeviceOffer } from "./student-cards";

interface Quiz {
  id: string;
  text: string;
  count: number;
}

export class FoldQuiz extends LitElement {
  static override styles = styles;
  static override properties = Object.fromEntries(
    [
      "quiz",
      "session",
      "isStarted",
      "isBusy",
      "badLink",
      "failure",
      "copyStatus",
      "isConfirming",
      "isUnsaved",
    ].map((name) => [name, { state: true }]),
  );
  declare private quiz?: Quiz;
  declare private session: Session;
  declare private isStarted?: boolean;
  declare private isBusy?: boolean;
  declare private badLink?: unknown;
  /** With starting, or with handing in. */
  declare private failure?: string;
  declare private copyStatus?: string;
  declare private isConfirming?: boolean;
  declare private isUnsaved?: boolean;

  protected override firstUpdated(): void {
    this.replaceChildren();
    addEventListener("hashchange", () => this.#openLink());
    addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void this.#openFile(file);
    });
    // A QR code that is scanned twice opens two tabs, which must not each keep their own session.
    addEventListener(
      "storage",
      ({ key }) => this.quiz && key === sessionKey(this.quiz.id) && this.#follow(this.quiz),
    );
    this.addEventListener("fold-entry", () => this.requestUpdate());
    void this.#openLink();
  }

  get #questions(): FoldQuestion[] {
    return [...this.querySelectorAll("fold-question")];
  }

  get #mode(): Mode {
    return this.session.isReviewed ? "review" : this.session.code ? "sealed" : "collect";
  }

  /** A link that does not open leaves the page as it was. Nothing is run or fetched until the student starts. */
  async #openLink(): Promise<void> {
    const link = location.hash;
    this.isBusy = true;
    try {
      const text = await quizIn(link);
      const found = text === null ? null : { text, ...(await outline(text)) };
      if (link !== location.hash) return;
      this.badLink = undefined;
      if (!found) return;
      if (found.questions === 0) throw new Error("This file or link holds no questions.");
      const [id, title] = [found.id.toString(36), found.title || "Quiz"];
      const earlier = readSession(id);
      document.title = `${title} · foldlab`;
      this.quiz = { id, text: found.text, count: found.questions };
      this.#reset({ ...(earlier ?? newSession(title, link)), link });
      if (earlier) await this.#start();
    } catch (error) {
      if (link === location.hash) this.badLink = error;
    } finally {
      if (link === location.hash) this.isBusy = false;
    }
  }

  #follow({ id }: Quiz): void {
    const kept = readSession(id);
    if (this.isStarted && kept?.seed === this.session.seed) this.#show(kept);
    else void this.#openLink();
  }

  /** The file becomes the page's address, so that a reload finds it again. */
  readonly #openFile = async (file: File): Promise<void> => {
    try {
      const link = await makeLink(location.href, { kind: "quiz", text: await quizInFile(file) });
      if (link === location.href) await this.#openLink();
      else location.assign(link);
    } catch (error) {
      this.badLink = explain(error);
    }
  };

  #reset(session: Session): void {
    this.replaceChildren();
    this.session = session;
    this.isStarted = this.isConfirming = false;
    this.failure = this.copyStatus = undefined;
  }

  #change(change: Partial<Session>): void {
    this.#show({ ...this.session, ...change });
    if (this.quiz && this.isStarted) this.isUnsaved = !keepSession(this.quiz.id, this.session);
  }

  #show(session: Session): void {
    this.session = session;
    this.failure = this.copyStatus = undefined;
    for (const question of this.#questions) question.dataset.mode = this.#mode;
  }

  async #start(): Promise<void> {
    const { quiz, session } = this;
    if (!quiz) return;
    const rendered = await engine().ask("renderLesson", quiz.text, session.seed);
    if (quiz !== this.quiz) return;
    this.dataset.lesson = lessonName(quiz.id, session);
    this.replaceChildren(article(rendered.html, { seed: String(session.seed), mode: this.#mode }));
    this.isStarted = true;
    this.#change({});
  }

  /** Runs what a button asks for, and then moves the keyboard to `next`, since the button may be gone. */
  #action(work: () => unknown, next: () => HTMLElement | null | undefined): (event: Event) => Promise<void> {
    return async (event) => {
      event.preventDefault();
      if (this.isBusy) return;
      this.isBusy = true;
      this.failure = undefined;
      try {
        await work();
        await this.updateComplete;
        next()?.focus();
      } catch (error) {
        this.failure = explain(error);
      } finally {
        this.isBusy = false;
      }
    };
  }

  #part(selector: string): HTMLElement | null {
    return this.renderRoot.querySelector(selector);
  }

  readonly #begin = this.#action(
    async () => {
      // A name that no code can hold is better refused now than at the end.
      await this.#code(Array(this.quiz?.count).fill(null));
      await this.#start();
    },
    () => this.#part(".sheet"),
  );

  readonly #handIn = this.#action(
    async () => {
      const replies = this.#questions.map((question, index) =>
        question.reply().catch((error: unknown) => {
          throw new Error(`Question ${index + 1}: ${explain(error)}`);
        }),
      );
      const { name, names } = this.session;
      this.#change({
        code: await this.#code(await Promise.all(replies)),
        names: [...names, name.normalize()],
      });
    },
    () => this.#part("#hand-in"),
  );

  #code(replies: Awaited<ReturnType<FoldQuestion["reply"]>>[]): Promise<string> {
    const { name, seed, names } = this.session;
    return engine().ask("handIn", this.quiz?.text ?? "", {
      name: name.normalize(),
      seed,
      revision: names.length,
      first_name: names[0] ?? null,
      replies: replies.map((reply) => reply && forEngine(reply)),
    });
  }

  readonly #copy = async (): Promise<void> => {
    this.copyStatus = await copy(this.session.code ?? "", this.#part(".code"));
  };

  readonly #reopen = this.#action(
    () => this.#change({ code: null }),
    () => this.#questions[0],
  );

  readonly #review = this.#action(
    () => this.#change({ isReviewed: true }),
    () => this.#questions[0],
  );

  readonly #resetDevice = this.#action(
    () => {
      eraseSessions();
      if (this.quiz) this.#reset(newSession(this.session.title, this.session.link));
      else this.isConfirming = false;
    },
    () => this.#part("#name, button"),
  );

  protected override render(): TemplateResult {
    const { quiz, badLink, session, failure, copyStatus, isBusy, isConfirming, isUnsaved } = this;
    const notice = linkNotice(badLink, () => this.#openLink());
    // The notice keeps its place during a retry, and so its words and the focus.
    if (!quiz && badLink instanceof Fault) return html`<h1>Take a quiz</h1>${notice}`;
    if (!quiz && isBusy !== false) return html`${notice}<h1 class="delayed">Opening the quiz…</h1>`;
    const toggle = (): void => {
      this.isConfirming = !isConfirming;
    };
    const resetOffer = resetDeviceOffer(
      this.isStarted ? session : null,
      isConfirming === true,
      toggle,
      this.#resetDevice,
    );
    if (!quiz) return html`${notice}${startPage(this.#openFile)}${resetOffer}`;
    const form = { name: session.name, failure, rename: (name: string) => this.#change({ name }) };
    if (!this.isStarted)
      return html`${notice}${cover(session.title, quiz.count, isBusy === true, { ...form, submit: this.#begin })}`;
    const actions = { copy: this.#copy, reopen: this.#reopen, review: this.#review };
    return html`${notice}${resetOffer}<div class="sheet" tabindex="-1"><slot></slot></div>
      <section class="card panel" aria-labelledby="hand-in">
        ${session.code ? receipt(session, this.#questions, copyStatus, actions) : handInForm(this.#questions, { ...form, submit: this.#handIn })}
        ${isUnsaved ? NOT_SAVED : nothing}
      </section>`;
  }
}
