// Gets a student's record to the course system. One that is offline may still answer "true" to a commit, so a
// record counts as saved only once the server has been reached. Until then the browser keeps it, and tries again.

import { fingerprint } from "../../state/fingerprint";
import { readStored, writeStored } from "../../state/storage";
import type { CourseSystem } from "./course-system";

const RETRY_MILLISECONDS = 5000;
const TIMEOUT_MILLISECONDS = 10_000;

export interface LearnerRecord {
  suspendData: string;
  score: number;
  isComplete: boolean;
}

export class Delivery {
  /** The newest that is known: the course system's, or what the last visit could not get to it. */
  readonly suspendData: string;
  readonly #system: CourseSystem;
  /** Null where the student has no id to keep their answers apart by. */
  readonly #key: string | null;
  /** Fingerprints of what the server may hold. If it holds anything else, another device has written since. */
  #replaces: string[];
  #mayBeLost: boolean;
  #turn = 0;

  constructor(system: CourseSystem) {
    const [student, held] = [system.get("cmi.core.student_id"), system.get("cmi.suspend_data")];
    this.#system = system;
    this.#key = student ? `foldlab:unsent:1:${location.pathname.replace(/[^/]*$/, "")}:${student}` : null;
    const { text, replaces } = this.#key ? readStored(this.#key) : {};
    const isUnsent =
      typeof text === "string" && Array.isArray(replaces) && replaces.includes(fingerprint(held));
    this.suspendData = isUnsent ? text : held;
    this.#replaces = isUnsent ? replaces : [fingerprint(held)];
    this.#mayBeLost = isUnsent;
  }

  /** `onResult` gets the outcome of each try, until one succeeds or another record is sent. */
  send(record: LearnerRecord, onResult: (isSaved: boolean) => void): void {
    const [turn, text] = [++this.#turn, record.suspendData];
    this.#replaces.push(fingerprint(text));
    if (this.#key) writeStored(this.#key, { text, replaces: this.#replaces });
    const attempt = async (): Promise<void> => {
      if (turn !== this.#turn) return;
      const isSaved = this.#commit(record) && (await isServerReachable());
      this.#mayBeLost ||= !isSaved;
      if (turn !== this.#turn) return;
      onResult(isSaved);
      if (!isSaved) return void setTimeout(attempt, RETRY_MILLISECONDS);
      [this.#mayBeLost, this.#replaces] = [false, [fingerprint(text)]];
      if (this.#key) writeStored(this.#key, null);
    };
    void attempt();
  }

  #commit(record: LearnerRecord): boolean {
    const { suspendData, score } = record;
    // Moodle sends only what differs from its last try, even one that failed. So first make everything differ.
    if (this.#mayBeLost)
      this.#write({ suspendData: `${suspendData}.`, score: Math.abs(score - 0.01), isComplete: false });
    return this.#write(record);
  }

  #write({ suspendData, score, isComplete }: LearnerRecord): boolean {
    return this.#system.save({
      "cmi.suspend_data": suspendData,
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(Number(score.toFixed(2))),
      "cmi.core.lesson_status": isComplete ? "completed" : "incomplete",
    });
  }
}

/** The course system serves this page, and sends a student whose session has ended elsewhere. */
async function isServerReachable(): Promise<boolean> {
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const response = await fetch(location.href, { cache: "no-store", signal }).catch(() => null);
  return response?.ok === true && !response.redirected;
}
