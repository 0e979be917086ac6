// The teacher's own quizzes in the browser's storage.

import { eraseDrafts } from "../state/kept-drafts";
import { keysUnder, readStored, writeStored } from "../state/storage";

const PREFIX = "foldlab:quiz:2:";
/** Version 1 held `given`, the one text that was last handed out. */
const PREFIX_1 = "foldlab:quiz:1:";

export interface StoredQuiz {
  /** `new`, `bundled:NAME`, or `own:` and a stamp. Editing either of the first two makes one of the third. */
  id: string;
  text: string;
  /** Each text that was handed out or has marked a class, the oldest first. */
  versions: string[];
  /** The fingerprint of the text as it was last saved to a file, or opened from one. */
  saved?: string;
}

/** The quizzes that storage refused, by id. They last as long as the page, so opening another loses none. */
const unsaved = new Map<string, StoredQuiz>();

export function quizKey(id: string): string {
  return PREFIX + id;
}

/** Of its history of edits. */
export function draftsKey(id: string): string {
  return `quiz:${id}:`;
}

export function areAllKept(): boolean {
  return unsaved.size === 0;
}

export function ownQuizzes(): StoredQuiz[] {
  const stored = [PREFIX, PREFIX_1].flatMap((prefix) =>
    keysUnder(prefix).map((key) => key.slice(prefix.length)),
  );
  return [...new Set([...stored, ...unsaved.keys()])]
    .sort()
    .flatMap((id) => unsaved.get(id) ?? read(id) ?? []);
}

function read(id: string): StoredQuiz | null {
  const {
    text,
    given,
    versions = [given],
    saved,
  } = { ...readStored(PREFIX_1 + id), ...readStored(PREFIX + id) };
  if (typeof text !== "string") return null;
  const texts = [versions].flat().filter((version) => typeof version === "string");
  return { id, text, versions: texts, saved: typeof saved === "string" ? saved : undefined };
}

export function keepQuiz(quiz: StoredQuiz): void {
  const { id, ...stored } = quiz;
  if (writeStored(PREFIX + id, stored)) {
    unsaved.delete(id);
    writeStored(PREFIX_1 + id, null);
  } else unsaved.set(id, quiz);
}

export function eraseQuiz(id: string): void {
  for (const prefix of [PREFIX, PREFIX_1]) writeStored(prefix + id, null);
  eraseDrafts(draftsKey(id));
  unsaved.delete(id);
}
