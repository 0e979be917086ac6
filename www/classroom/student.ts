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
import { door, outline, quizIn } from "./opening";
import { copy, styles } from "./parts";
import { quizInFile } from "./quiz-file";
import {
  eraseSittings,
  keepSitting,
  lessonName,
  newSitting,
  recallSitting,
  type Sitting,
  sittingKey,
} from "./sitting";
import { afresh, cover, handInForm, linkNotice, receipt, UNKEPT } from "./student-cards";

interface Quiz {
  id: string;
  text: string;
  count: number;
}

export class FoldQuiz extends LitElement {
  static override styles = styles;
  static override properties = Object.fromEntries(
    ["quiz", "sitting", "isStarted", "isBusy", "badLink", "trouble", "said", "isConfirming", "isUnkept"].map(
      (name) => [name, { state: true }],
    ),
  );
  declare private quiz?: Quiz;
  declare private sitting: Sitting;
  declare private isStarted?: boolean;
  declare private isBusy?: boolean;
  declare private badLink?: unknown;
  /** With starting, or with handing in. */
  declare private trouble?: string;
  declare private said?: string;
  declare private isConfirming?: boolean;
  declare private isUnkept?: boolean;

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
    // A QR code that is scanned twice opens two tabs, which must not each keep their own sitting.
    addEventListener(
      "storage",
      ({ key }) => this.quiz && key === sittingKey(this.quiz.id) && this.#follow(this.quiz),
    );
    this.addEventListener("fold-entry", () => this.requestUpdate());
    void this.#openLink();
  }

  get #questions(): FoldQuestion[] {
    return [...this.querySelectorAll("fold-question")];
  }

  get #mode(): Mode {
    return this.sitting.isReviewed ? "review" : this.sitting.code ? "sealed" : "collect";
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
      const earlier = recallSitting(id);
      document.title = `${title} · foldlab`;
      this.quiz = { id, text: found.text, count: found.questions };
      this.#reset({ ...(earlier ?? newSitting(title, link)), link });
      if (earlier) await this.#start();
    } catch (error) {
      if (link === location.hash) this.badLink = error;
    } finally {
      if (link === location.hash) this.isBusy = false;
    }
  }

  #follow({ id }: Quiz): void {
    const kept = recallSitting(id);
    if (this.isStarted && kept?.seed === this.sitting.seed) this.#show(kept);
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

  #reset(sitting: Sitting): void {
    this.replaceChildren();
    this.sitting = sitting;
    this.isStarted = this.isConfirming = false;
    this.trouble = this.said = undefined;
  }

  #change(change: Partial<Sitting>): void {
    this.#show({ ...this.sitting, ...change });
    if (this.quiz && this.isStarted) this.isUnkept = !keepSitting(this.quiz.id, this.sitting);
  }

  #show(sitting: Sitting): void {
    this.sitting = sitting;
    this.trouble = this.said = undefined;
    for (const question of this.#questions) question.dataset.mode = this.#mode;
  }

  async #start(): Promise<void> {
    const { quiz, sitting } = this;
    if (!quiz) return;
    const rendered = await engine().ask("renderLesson", quiz.text, sitting.seed);
    if (quiz !== this.quiz) return;
    this.dataset.lesson = lessonName(quiz.id, sitting);
    this.replaceChildren(article(rendered.html, { seed: String(sitting.seed), mode: this.#mode }));
    this.isStarted = true;
    this.#change({});
  }

  /** Runs what a button asks for, and then moves the keyboard to `next`, since the button may be gone. */
  #action(work: () => unknown, next: () => HTMLElement | null | undefined): (event: Event) => Promise<void> {
    return async (event) => {
      event.preventDefault();
      if (this.isBusy) return;
      this.isBusy = true;
      this.trouble = undefined;
      try {
        await work();
        await this.updateComplete;
        next()?.focus();
      } catch (error) {
        this.trouble = explain(error);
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
      const { name, names } = this.sitting;
      this.#change({
        code: await this.#code(await Promise.all(replies)),
        names: [...names, name.normalize()],
      });
    },
    () => this.#part("#hand-in"),
  );

  #code(replies: Awaited<ReturnType<FoldQuestion["reply"]>>[]): Promise<string> {
    const { name, seed, names } = this.sitting;
    return engine().ask("handIn", this.quiz?.text ?? "", {
      name: name.normalize(),
      seed,
      revision: names.length,
      first_name: names[0] ?? null,
      replies: replies.map((reply) => reply && forEngine(reply)),
    });
  }

  readonly #copy = async (): Promise<void> => {
    this.said = await copy(this.sitting.code ?? "", this.#part(".code"));
  };

  readonly #reopen = this.#action(
    () => this.#change({ code: null }),
    () => this.#questions[0],
  );

  readonly #review = this.#action(
    () => this.#change({ isReviewed: true }),
    () => this.#questions[0],
  );

  readonly #startAfresh = this.#action(
    () => {
      eraseSittings();
      if (this.quiz) this.#reset(newSitting(this.sitting.title, this.sitting.link));
      else this.isConfirming = false;
    },
    () => this.#part("#name, button"),
  );

  protected override render(): TemplateResult {
    const { quiz, badLink, sitting, trouble, said, isBusy, isConfirming, isUnkept } = this;
    const notice = linkNotice(badLink, () => this.#openLink());
    // The notice keeps its place during a retry, and so its words and the focus.
    if (!quiz && badLink instanceof Fault) return html`<h1>Take a quiz</h1>${notice}`;
    if (!quiz && isBusy !== false) return html`${notice}<h1 class="patient">Opening the quiz…</h1>`;
    const toggle = (): void => {
      this.isConfirming = !isConfirming;
    };
    const handOver = afresh(
      this.isStarted ? sitting : null,
      isConfirming === true,
      toggle,
      this.#startAfresh,
    );
    if (!quiz) return html`${notice}${door(this.#openFile)}${handOver}`;
    const form = { name: sitting.name, trouble, rename: (name: string) => this.#change({ name }) };
    if (!this.isStarted)
      return html`${notice}${cover(sitting.title, quiz.count, isBusy === true, { ...form, submit: this.#begin })}`;
    const actions = { copy: this.#copy, reopen: this.#reopen, review: this.#review };
    return html`${notice}${handOver}<div class="sheet" tabindex="-1"><slot></slot></div>
      <section class="card panel" aria-labelledby="hand-in">
        ${sitting.code ? receipt(sitting, this.#questions, said, actions) : handInForm(this.#questions, { ...form, submit: this.#handIn })}
        ${isUnkept ? UNKEPT : nothing}
      </section>`;
  }
}
