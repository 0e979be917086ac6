// Reports a lesson's marks to the course system, and brings back the answers of an earlier visit.
// The questions mark themselves: this only adds up their points.

import { giveAnswers } from "../../questions/host";
import { CourseSystem } from "./course-system";
import { type Kept, readAnswers, writeAnswers } from "./suspend-data";

const MESSAGES = {
  alone: "No course system was found, so your score is not being recorded.",
  refused: "The course system did not save your last answer. Check the connection, and answer again.",
  unreadable: "Your earlier answers could not be read, so the questions start afresh.",
  partial: "Your longest answers will not be here when you return: the course system has no room for them.",
};

/** `points` is what each question is worth, by its id. */
export function reportToCourseSystem(points: Map<string, number>): void {
  const system = CourseSystem.connect();
  if (!system) {
    if (points.size > 0) statusLine()(MESSAGES.alone, true);
    return;
  }
  addEventListener("pagehide", () => system.finish(), { once: true });
  // A page that the browser brings back from its cache has already finished, and must connect anew.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  const isNew = ["", "not attempted"].includes(system.get("cmi.core.lesson_status"));
  const status = points.size > 0 ? "incomplete" : "completed";
  // Without "suspend", a course system may begin the next visit with nothing.
  system.save({ "cmi.core.exit": "suspend", ...(isNew && { "cmi.core.lesson_status": status }) });
  if (points.size === 0) return;
  dealVariants(system.get("cmi.core.student_id"));
  keepMarks(system, points);
}

/** By the student and not by the browser, which may be one of several, or shared. */
function dealVariants(student: string): void {
  const seed = 1 + [...student].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65_521, 0);
  for (const question of document.querySelectorAll<HTMLElement>("fold-question")) {
    question.dataset.seed = String(seed);
  }
}

function keepMarks(system: CourseSystem, points: Map<string, number>): void {
  const say = statusLine();
  const earlier = readAnswers(system.get("cmi.suspend_data"));
  const kept = new Map<string, Kept>([...(earlier ?? [])].filter(([id]) => points.has(id)));
  giveAnswers(Object.fromEntries([...kept].flatMap(([id, { answer }]) => (answer ? [[id, answer]] : []))));

  const sum = (ids: string[]): number => ids.reduce((total, id) => total + (points.get(id) ?? 0), 0);
  const possible = sum([...points.keys()]);
  const earned = (): number => sum([...kept.keys()].filter((id) => kept.get(id)?.correct));
  const standing = (): string =>
    `${kept.size} of ${points.size} answered. Score: ${earned()} of ${possible}.`;
  say(earlier ? standing() : MESSAGES.unreadable, !earlier);

  document.addEventListener("fold-mark", ({ detail: { id, answer, correct, restored } }) => {
    // A restored answer is news only if the package's key has been corrected since.
    if (!points.has(id) || (restored && kept.get(id)?.correct === correct)) return;
    kept.set(id, { correct, answer });
    const { text, isWhole } = writeAnswers(kept);
    const isSaved = system.save({
      "cmi.suspend_data": text,
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(Math.round((10_000 * earned()) / (possible || 1)) / 100),
      "cmi.core.lesson_status": kept.size === points.size ? "completed" : "incomplete",
    });
    if (isSaved) say(`${standing()} ${isWhole ? "Saved." : MESSAGES.partial}`, !isWhole);
    else say(MESSAGES.refused, true);
  });
}

function statusLine(): (text: string, isTrouble: boolean) => void {
  const line = document.createElement("p");
  line.className = "course-status";
  line.setAttribute("role", "status");
  document.body.append(line);
  return (text, isTrouble) => {
    line.textContent = text;
    line.classList.toggle("trouble", isTrouble);
  };
}
