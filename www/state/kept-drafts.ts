// How a history of drafts is stored. Knows nothing of what a text means.

import { AREAS, type Area, keysUnder, readStored, writeStored } from "./storage";

/** The format's version is in the key, so that one version never overwrites another's drafts. */
const PREFIX = "foldlab:draft:2:";
const VERSION_1 = "foldlab:draft:1:";

export interface Step {
  text: string;
  /** The name of the reader's file that the text was written for. */
  file?: string;
}

export interface Drafts {
  /** What Undo and Redo go through, oldest first. */
  steps: Step[];
  at: number;
  /** The latest form of each text that was typed, in any tab, newest first. They outlast their steps. */
  typed: Step[];
}

/** Has no steps if nothing is stored. `original` is the step before a text of version 1. */
export function readDrafts(key: string, area: Area, original: string): Drafts {
  const drafts = asDrafts(readStored(PREFIX + key, area));
  if (drafts.steps.length > 0) return drafts;
  const typed = asSteps(Object.values(readStored(VERSION_1 + key, area)).map((text) => ({ text })));
  const [newest] = typed;
  if (!newest) return drafts;
  const steps = newest.text === original ? [newest] : [{ text: original }, newest];
  return { steps, at: steps.length - 1, typed };
}

/** Gives whether it worked. */
export function writeDrafts(key: string, area: Area, drafts: Drafts): boolean {
  const isWritten = writeStored(PREFIX + key, drafts, area);
  if (isWritten) writeStored(VERSION_1 + key, null, area);
  return isWritten;
}

/** Erases every history whose key begins with `start`. */
export function eraseDrafts(start: string): void {
  for (const area of AREAS) {
    for (const key of [PREFIX, VERSION_1].flatMap((prefix) => keysUnder(prefix + start, area)))
      writeStored(key, null, area);
  }
}

export function isChangeOf(key: string, event: StorageEvent): boolean {
  return event.key === PREFIX + key;
}

/** From every history whose key begins with `start`, also one that no box shows since its author changed its text. */
export function eraseEverywhere(start: string, isErased: (step: Step) => boolean): void {
  for (const area of AREAS) {
    for (const key of keysUnder(PREFIX + start, area)) {
      const drafts = asDrafts(readStored(key, area));
      if ([...drafts.steps, ...drafts.typed].some(isErased))
        writeStored(key, without(drafts, isErased), area);
    }
  }
}

/** If the current step goes, the nearest one before it takes its place. */
export function without({ steps, at, typed }: Drafts, isErased: (step: Step) => boolean): Drafts {
  const rest = (list: Step[]): Step[] => list.filter((step) => !isErased(step));
  return { steps: rest(steps), at: Math.max(0, rest(steps.slice(0, at + 1)).length - 1), typed: rest(typed) };
}

function asDrafts(stored: Record<string, unknown>): Drafts {
  const [steps, at] = [asSteps(stored.steps), Number(stored.at)];
  return { steps, at: at in steps ? at : steps.length - 1, typed: asSteps(stored.typed) };
}

function asSteps(stored: unknown): Step[] {
  return (Array.isArray(stored) ? stored : []).flatMap((step): Step[] => {
    const { text, file } = Object(step);
    if (typeof text !== "string") return [];
    return [typeof file === "string" ? { text, file } : { text }];
  });
}
