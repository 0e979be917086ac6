// What a student has entered for one question, and how it is stored. Never knows what is right.

import { keysUnder, readStored, writeStored } from "../state/storage";
import type { Answer } from "./host";

/** The format's version is in the key, so that one version never overwrites another's answers. */
const PREFIX = "foldlab:answer:1:";
const SEED = "foldlab:seed:1";
/** As many as a hand-in code has room for. */
const SEEDS = 4096;

export interface SavedWork {
  variant: number;
  /** An option's place, or the text as it was typed. */
  entry: number | string;
  /** Whether the student asked for this entry to be marked. */
  isChecked: boolean;
}

/** Where the page's lessons are. On a site that is the folder, since the first lesson has two addresses. */
let place = globalThis.location?.pathname.replace(/[^/]*$/, "");

export function lessonOf(question: Element): string {
  return question.closest<HTMLElement>("[data-lesson]")?.dataset.lesson ?? "";
}

export function workKey(question: Element, id: string): string {
  return `${PREFIX}${place}${lessonOf(question)}:${id}`;
}

export function eraseWork(lesson: string): void {
  for (const key of keysUnder(`${PREFIX}${place}${lesson}:`)) writeStored(key, null);
}

/** For a single file, which may share its folder with another of the same title. */
export function keepAnswersByFile(): void {
  const [folder, file] = [PREFIX + place, `${PREFIX}${location.pathname}/`];
  place = `${location.pathname}/`;
  // Answers used to be kept by the folder. A file that is built anew copies those of its lesson, once.
  const lesson = document.querySelector<HTMLElement>("[data-lesson]")?.dataset.lesson ?? "";
  if (readStored(file + lesson).isCopied) return;
  for (const key of keysUnder(`${folder}${lesson}:`))
    writeStored(file + key.slice(folder.length), readStored(key));
  writeStored(file + lesson, { isCopied: true });
}

export function readWork(key: string): SavedWork | null {
  return asWork(readStored(key));
}

/** From the JSON that `giveAnswers` leaves on a question. */
export function givenWork(json: string): SavedWork | null {
  const answer: Partial<Answer> | null = JSON.parse(json);
  const reply: Record<string, unknown> = answer?.reply ?? {};
  const entry = "number" in reply ? String(reply.typed ?? reply.number) : (reply.option ?? reply.settings);
  return asWork({ variant: answer?.variant, entry, isChecked: true });
}

function asWork({ variant, entry, isChecked }: Record<string, unknown>): SavedWork | null {
  const isValid = isPlace(variant) && (isPlace(entry) || typeof entry === "string");
  return isValid ? { variant, entry, isChecked: isChecked === true } : null;
}

function isPlace(value: unknown): value is number {
  return Number.isInteger(value) && Number(value) >= 0;
}

export function isSeed(value: unknown): value is number {
  return isPlace(value) && value < SEEDS;
}

/** Never 0, which has the numbers that everyone sees before the script arrives. */
export function drawSeed(): number {
  return 1 + Math.floor(Math.random() * (SEEDS - 1));
}

/** This browser's, so that a reader meets the same numbers on every visit. */
export function readerSeed(): number {
  const { seed: kept } = readStored(SEED);
  const seed = isSeed(kept) ? kept : drawSeed();
  writeStored(SEED, { seed });
  return seed;
}
