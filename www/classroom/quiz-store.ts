// The teacher's quizzes, and which one is open. Nothing that was handed out is ever overwritten: last week's text is
// still needed to mark last week's codes. Knows nothing of what a quiz's text means, beyond its first heading.

import { fingerprint } from "../state/fingerprint";
import { AREAS, askToPersist, readStored, writeStored } from "../state/storage";
import { Store } from "../state/store";
import { BUNDLED } from "./bundled";
import { areAllKept, eraseQuiz, keepQuiz, ownQuizzes, quizKey, type StoredQuiz } from "./kept-quizzes";
import STARTER from "./starter.md?raw";

const OPEN = "foldlab:open-quiz:1";
export const NEW = "new";
const UNTITLED = "Untitled";

interface QuizStoreState {
  quiz: StoredQuiz;
  /** For Undo, the latest last. */
  deleted: StoredQuiz[];
  isKept: boolean;
}

export function titleOf(text: string): string {
  return /^# +(.+)/m.exec(text)?.[1]?.trim() ?? UNTITLED;
}

export function isOwn({ id }: StoredQuiz): boolean {
  return id.startsWith("own:");
}

/** Each is its own first version, since its link works whether or not this page gave it out. */
export function bundledQuizzes(): StoredQuiz[] {
  return [...BUNDLED].map(([name, text]) => ({ id: `bundled:${name}`, text, versions: [text] }));
}

function find(isWanted: (quiz: StoredQuiz) => boolean): StoredQuiz | undefined {
  return [...bundledQuizzes(), ...ownQuizzes()].findLast(isWanted);
}

function withId(id: unknown): StoredQuiz {
  return find((quiz) => quiz.id === id) ?? { id: NEW, text: STARTER, versions: [] };
}

function freshId(): string {
  return `own:${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
}

function withVersion(versions: string[], text: string): string[] {
  return [...versions.filter((version) => version !== text), text];
}

export class QuizStore extends Store<QuizStoreState> {
  constructor() {
    // A reload keeps to this tab's quiz, and a new tab takes up the last one.
    const id = readStored(OPEN, "sessionStorage").id ?? readStored(OPEN).id;
    super({ quiz: withId(id), deleted: [], isKept: true });
    // Without this, a keystroke here would undo whatever another tab had written.
    addEventListener("storage", ({ key, newValue }) => {
      const { quiz } = this.state;
      this.update({ quiz: key === quizKey(quiz.id) && newValue ? withId(quiz.id) : quiz });
    });
  }

  open(id: string): void {
    this.#show(withId(id));
  }

  /** Opens a file's text. Under the title of a quiz that is here, it can also mark the codes for that one. */
  add(text: string): void {
    const [known, title] = [find((quiz) => quiz.text === text), titleOf(text)];
    const isNamed = ![UNTITLED, titleOf(STARTER)].includes(title);
    const earlier = find((quiz) => isNamed && titleOf(quiz.text) === title);
    const versions = earlier ? withVersion(earlier.versions, earlier.text) : [];
    if (known) this.#show(known);
    else this.#keep({ id: freshId(), text, versions });
    this.noteSaved();
  }

  edit(text: string): void {
    if (text !== this.state.quiz.text) this.#keep({ ...this.state.quiz, text });
  }

  keepVersion(text: string): void {
    const { quiz } = this.state;
    if (quiz.versions.at(-1) !== text) this.#keep({ ...quiz, versions: withVersion(quiz.versions, text) });
  }

  noteSaved(): void {
    const { quiz } = this.state;
    if (isOwn(quiz)) this.#keep({ ...quiz, saved: fingerprint(quiz.text) });
  }

  /** A new quiz opens next. It cannot be deleted, so a second click removes nothing more. */
  delete(): void {
    const { quiz, deleted } = this.state;
    if (!isOwn(quiz)) return;
    eraseQuiz(quiz.id);
    this.update({ deleted: [...deleted, quiz] });
    this.open(NEW);
  }

  undoDelete(quiz: StoredQuiz): void {
    this.update({ deleted: this.state.deleted.filter((other) => other !== quiz) });
    this.#keep(quiz);
  }

  #keep(changed: StoredQuiz): void {
    const quiz = isOwn(changed) ? changed : { ...changed, id: freshId() };
    keepQuiz(quiz);
    askToPersist();
    this.#show(quiz);
  }

  #show(quiz: StoredQuiz): void {
    for (const area of AREAS) writeStored(OPEN, { id: quiz.id }, area);
    this.update({ quiz, isKept: areAllKept() });
  }
}
