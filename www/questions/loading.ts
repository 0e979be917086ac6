// The code of <fold-question> comes apart from the rest, since most pages have no question.

import questionScript from "lazy:./question";
import { render } from "lit";
import { retryMessage } from "../components/retry";
import { lazy } from "../engine/lazy";
import { explain } from "../state/errors";

const load = lazy("the questions", questionScript);

export async function defineQuestions(): Promise<void> {
  const questions = document.querySelectorAll("fold-question");
  if (questions.length === 0) return;
  const notice = await load().then(
    () => null,
    (error: unknown) => retryMessage(explain(error), defineQuestions),
  );
  if (notice) for (const question of questions) render(notice, question);
}
