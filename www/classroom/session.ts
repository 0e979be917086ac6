// A student's session with one quiz, apart from the answers, which the questions keep. Each quiz has its own, so a new
// link never touches another's.

import { drawSeed, eraseWork, isSeed } from "../questions/work";
import { eraseDrafts } from "../state/kept-drafts";
import { placeOf } from "../state/place";
import { keysUnder, readStored, writeStored } from "../state/storage";

const PREFIX = "foldlab:sitting:1:";

export interface Session {
  title: string;
  /** The fragment of the link that opens the quiz. */
  link: string;
  name: string;
  seed: number;
  /** Set while the answers are handed in. */
  code: string | null;
  /** The name on each code that the student has got, so that the last can replace the others. */
  names: string[];
  /** Once the student has seen the key, the answers stay as they are. */
  isReviewed: boolean;
}

export function sessionKey(quiz: string): string {
  return PREFIX + quiz;
}

export function newSession(title: string, link: string): Session {
  return { title, link, name: "", seed: drawSeed(), code: null, names: [], isReviewed: false };
}

export function readSession(quiz: string): Session | null {
  const { title, link, name, seed, code, names, isReviewed } = readStored(sessionKey(quiz));
  if (typeof link !== "string" || !link.startsWith("#") || typeof name !== "string" || !isSeed(seed))
    return null;
  const handedIn = typeof code === "string" ? code : null;
  const used = Array.isArray(names) ? names.map(String) : handedIn ? [name] : [];
  return {
    title: String(title),
    link,
    name,
    seed,
    code: handedIn,
    names: used,
    isReviewed: isReviewed === true,
  };
}

/** Gives whether it worked. */
export function keepSession(quiz: string, session: Session): boolean {
  return writeStored(sessionKey(quiz), session);
}

export function allSessions(): Session[] {
  return keysUnder(PREFIX).flatMap((key) => readSession(key.slice(PREFIX.length)) ?? []);
}

/** What the questions of a session keep their answers under. */
export function lessonName(quiz: string, { seed }: Session): string {
  return `quiz-${quiz}-${seed}`;
}

/** Every quiz that was begun on this device, with its name, answers, code and playgrounds' edits. */
export function eraseSessions(): void {
  eraseDrafts(placeOf(""));
  for (const key of keysUnder(PREFIX)) {
    const session = readSession(key.slice(PREFIX.length));
    if (session) eraseWork(lessonName(key.slice(PREFIX.length), session));
    writeStored(key, null);
  }
}
