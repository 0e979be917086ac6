// All that a page which keeps the answers itself, such as a course system's, needs to know of <fold-question>.
// It imports nothing, so that it can run before the elements are defined.

/** The id under which <fold-exercise> reports its first question, which no `id:` line can spell. */
export const EXERCISE_ID = "(exercise)";

/** `typed` is the number as the student wrote it, such as `85%` for 0.85. */
export type StudentReply = { option: number } | { number: number; typed?: string } | { settings: string };

/** Plain JSON. The variant brings back the same numbers on another device. */
export interface Answer {
  variant: number;
  reply: StudentReply;
}

/** The `detail` of a `fold-mark` event, which bubbles from a question each time that it is marked. */
export interface MarkDetail {
  id: string;
  answer: Answer;
  correct: boolean;
  /** What the question is worth. */
  points: number;
  /** True for an earlier answer that was marked again on its return. */
  restored: boolean;
}

/**
 * Gives the page's questions their earlier answers, by question id, at any time. From then on they neither read
 * nor write the browser's storage, where the answers might be another student's.
 */
export function giveAnswers(answers: Record<string, Answer>): void {
  for (const question of document.querySelectorAll<HTMLElement>("fold-question, fold-exercise")) {
    const id = question.dataset.id ?? EXERCISE_ID;
    question.dataset.answer = JSON.stringify(Object.hasOwn(answers, id) ? answers[id] : null);
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    "fold-mark": CustomEvent<MarkDetail>;
  }
}
