// Reports a package's marks to the course system, and brings back the answers of an earlier visit.
// The questions mark themselves: this only adds up their points.

import { giveAnswers } from "../../questions/host";
import type { Scoring } from "./contents";
import { CourseSystem } from "./course-system";
import { Delivery } from "./delivery";
import { type Kept, readAnswers, writeAnswers } from "./suspend-data";

const MESSAGES = {
  alone: "No course system was found, so your score is not being recorded.",
  unsent:
    "The course system did not save your last answer. Check the connection: this page will keep trying.",
  unreadable: "Your earlier answers could not be read, so the questions start again.",
  partial: "Your longest answers will not be here when you return: the course system has no room for them.",
};
const LOCATION = "cmi.core.lesson_location";

/** The frame around several lessons. It holds the visit open while the student moves between them. */
export function frameLessons(pages: string[]): void {
  const left = CourseSystem.visit()?.get(LOCATION);
  const frame = document.querySelector("iframe") as HTMLIFrameElement;
  frame.src = pages.find((page) => page === left) ?? pages[0] ?? "";
}

export function reportToCourseSystem({ lesson, page, points: listed }: Scoring): void {
  const [system, points] = [CourseSystem.visit(), new Map(listed)];
  if (!system) {
    if (points.size > 0) statusLine()(MESSAGES.alone, true);
    return;
  }
  const isNew = ["", "not attempted"].includes(system.get("cmi.core.lesson_status"));
  system.save({
    // Without "suspend", a course system may begin the next visit with nothing.
    "cmi.core.exit": "suspend",
    [LOCATION]: page.slice(0, 255),
    ...(isNew && { "cmi.core.lesson_status": points.size > 0 ? "incomplete" : "completed" }),
  });
  if (points.size === 0) return;
  seedVariants(system.get("cmi.core.student_id"));
  keepMarks(system, lesson, points);
}

/** By the student and not by the browser, which may be one of several, or shared. */
function seedVariants(student: string): void {
  const seed = 1 + [...student].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65_521, 0);
  for (const question of document.querySelectorAll<HTMLElement>("fold-question")) {
    Object.assign(question.dataset, { seed, student });
  }
}

function keepMarks(system: CourseSystem, lesson: string, points: Map<string, number>): void {
  const [say, delivery, prefix] = [statusLine(), new Delivery(system), `${lesson}/`];
  const earlier = readAnswers(delivery.suspendData, [...points.keys()]);
  const kept = new Map<string, Kept>([...(earlier ?? [])].filter(([key]) => points.has(key)));
  const own = [...kept].filter(([key]) => key.startsWith(prefix));
  giveAnswers(
    Object.fromEntries(
      own.flatMap(([key, { answer }]) => (answer ? [[key.slice(prefix.length), answer]] : [])),
    ),
  );

  const sum = (keys: string[]): number => keys.reduce((total, key) => total + (points.get(key) ?? 0), 0);
  const possible = sum([...points.keys()]);
  const earned = (): number => sum([...kept.keys()].filter((key) => kept.get(key)?.correct));
  const scoreLine = (): string =>
    `${kept.size} of ${points.size} answered. Score: ${earned()} of ${possible}.`;
  const report = ({ isAnswer }: { isAnswer: boolean }): void => {
    const { text, isWhole } = writeAnswers(kept);
    const score = Math.round((10_000 * earned()) / (possible || 1)) / 100;
    say(isAnswer ? `${scoreLine()} Saving…` : scoreLine(), false);
    delivery.send({ suspendData: text, score, isComplete: kept.size === points.size }, (isSaved) => {
      if (!isSaved) say(MESSAGES.unsent, true);
      else if (!isWhole) say(`${scoreLine()} ${MESSAGES.partial}`, true);
      else say(isAnswer ? `${scoreLine()} Saved.` : scoreLine(), false);
    });
  };

  // The last visit's score may never have arrived, though its answers did.
  if (kept.size > 0) report({ isAnswer: false });
  else say(earlier ? scoreLine() : MESSAGES.unreadable, !earlier);
  document.addEventListener("fold-mark", ({ detail: { id, answer, correct, restored } }) => {
    const key = prefix + id;
    // A restored answer is sent again only if the package's key has been corrected since.
    if (!points.has(key) || (restored && kept.get(key)?.correct === correct)) return;
    kept.set(key, { correct, answer });
    report({ isAnswer: true });
  });
}

function statusLine(): (text: string, isFailure: boolean) => void {
  const line = document.createElement("p");
  line.className = "course-status";
  line.setAttribute("role", "status");
  document.body.append(line);
  return (text, isFailure) => {
    line.textContent = text;
    line.classList.toggle("failure", isFailure);
  };
}
