// What a student has entered for one question, and its survival. Never knows what is right.

import { keysUnder, recall, remember } from "../state/storage";
import type { Answer } from "./host";

/** The format's version is in the key, so that one version never overwrites another's answers. */
const PREFIX = "foldlab:answer:1:";
const SEED = "foldlab:seed:1";
/** As many as a hand-in code has room for. */
const SEEDS = 4096;

export interface Work {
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
  for (const key of keysUnder(`${PREFIX}${place}${lesson}:`)) remember(key, null);
}

/** For a single file, which may share its folder with another of the same title. */
export function keepAnswersByFile(): void {
  const [folder, file] = [PREFIX + place, `${PREFIX}${location.pathname}/`];
  place = `${location.pathname}/`;
  // Answers used to be kept by the folder. A file that is built anew copies those of its lesson, once.
  const lesson = document.querySelector<HTMLElement>("[data-lesson]")?.dataset.lesson ?? "";
  if (recall(file + lesson).isCopied) return;
  for (const key of keysUnder(`${folder}${lesson}:`)) remember(file + key.slice(folder.length), recall(key));
  remember(file + lesson, { isCopied: true });
}

export function recallWork(key: string): Work | null {
  return asWork(recall(key));
}

/** From the JSON that `giveAnswers` leaves on a question. */
export function givenWork(json: string): Work | null {
  const answer: Partial<Answer> | null = JSON.parse(json);
  const reply: Record<string, unknown> = answer?.reply ?? {};
  const entry = "number" in reply ? String(reply.typed ?? reply.number) : (reply.option ?? reply.settings);
  return asWork({ variant: answer?.variant, entry, isChecked: true });
}

function asWork({ variant, entry, isChecked }: Record<string, unknown>): Work | null {
  const isSound = isPlace(variant) && (isPlace(entry) || typeof entry === "string");
  return isSound ? { variant, entry, isChecked: isChecked === true } : null;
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
  const { seed: kept } = recall(SEED);
  const seed = isSeed(kept) ? kept : drawSeed();
  remember(SEED, { seed });
  return seed;
}
