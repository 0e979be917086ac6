// The teacher's quizzes, and which one is open. Opening one never overwrites another: last week's is still needed
// to mark last week's codes. Knows nothing of what a quiz's text means, beyond its first heading.

import { keysUnder, recall, remember } from "../state/storage";
import { Store } from "../state/store";
import { BUNDLED } from "./bundled";
import STARTER from "./starter.md?raw";

const PREFIX = "foldlab:quiz:1:";
const OPEN = "foldlab:open-quiz:1";
export const NEW = "new";

export interface Shelved {
  /** `new`, `bundled:NAME`, or `own:` and a stamp. Editing either of the first two makes one of the third. */
  id: string;
  text: string;
  /** The text as it was last handed out. */
  given?: string;
}

interface State {
  quiz: Shelved;
  /** Until another is opened, for Undo. */
  deleted: Shelved | null;
  isKept: boolean;
}

export function titleOf(text: string): string {
  return /^# +(.+)/m.exec(text)?.[1]?.trim() ?? "Untitled";
}

export function isOwn({ id }: Shelved): boolean {
  return id.startsWith("own:");
}

export function bundledQuizzes(): Shelved[] {
  return [...BUNDLED].map(([name, text]) => ({ id: `bundled:${name}`, text }));
}

/** The quizzes that storage refused, by id. They last as long as the page, so opening another loses none. */
const unkept = new Map<string, Shelved>();

export function ownQuizzes(): Shelved[] {
  const ids = new Set([...keysUnder(PREFIX).map((key) => key.slice(PREFIX.length)), ...unkept.keys()]);
  return [...ids].sort().flatMap((id) => {
    const { text, given } = unkept.get(id) ?? recall(PREFIX + id);
    if (typeof text !== "string") return [];
    return { id, text, given: typeof given === "string" ? given : undefined };
  });
}

function find(isWanted: (quiz: Shelved) => boolean): Shelved | undefined {
  return [...bundledQuizzes(), ...ownQuizzes()].find(isWanted);
}

function withId(id: unknown): Shelved {
  return find((quiz) => quiz.id === id) ?? { id: NEW, text: STARTER };
}

function freshId(): string {
  return `own:${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
}

export class Shelf extends Store<State> {
  constructor() {
    // A reload keeps to this tab's quiz, and a new tab takes up the last one.
    const id = recall(OPEN, "sessionStorage").id ?? recall(OPEN).id;
    super({ quiz: withId(id), deleted: null, isKept: true });
    // Without this, a keystroke here would undo whatever another tab had written.
    addEventListener("storage", ({ key, newValue }) => {
      const { quiz } = this.state;
      this.update({ quiz: key === PREFIX + quiz.id && newValue ? withId(quiz.id) : quiz });
    });
  }

  open(id: string): void {
    this.#show(withId(id));
  }

  /** Opens a text from elsewhere, as a new quiz unless it is on the shelf already. */
  add(text: string): void {
    const known = find((quiz) => quiz.text === text);
    if (known) this.#show(known);
    else this.#keep({ id: freshId(), text });
  }

  edit(text: string): void {
    const { quiz } = this.state;
    this.#keep({ ...quiz, id: isOwn(quiz) ? quiz.id : freshId(), text });
  }

  noteHandedOut(): void {
    const quiz = { ...this.state.quiz, given: this.state.quiz.text };
    if (isOwn(quiz)) this.#keep(quiz);
    else this.update({ quiz });
  }

  delete(): void {
    const { quiz } = this.state;
    remember(PREFIX + quiz.id, null);
    unkept.delete(quiz.id);
    this.open(ownQuizzes().at(-1)?.id ?? NEW);
    this.update({ deleted: quiz });
  }

  undoDelete(): void {
    if (this.state.deleted) this.#keep(this.state.deleted);
  }

  #keep(quiz: Shelved): void {
    if (remember(PREFIX + quiz.id, { text: quiz.text, given: quiz.given })) unkept.delete(quiz.id);
    else unkept.set(quiz.id, quiz);
    this.#show(quiz);
  }

  #show(quiz: Shelved): void {
    for (const area of ["localStorage", "sessionStorage"] as const) remember(OPEN, { id: quiz.id }, area);
    this.update({ quiz, deleted: null, isKept: unkept.size === 0 });
  }
}
