// A student's answers in the 4,096 characters that SCORM 1.2 keeps between visits:
//
//     VERSION.PAYLOAD
//
// PAYLOAD is JSON, deflated, in characters that no course system alters. It names a question as LESSON/ID.
// Version 1 was one lesson's, and gave the id alone.

import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";
import type { Answer } from "../../questions/host";
import { fromBase64Url, toBase64Url } from "../../share/base64";

const VERSION = "2";
export const SUSPEND_CHARACTERS = 4096;

export interface Kept {
  correct: boolean;
  /** Null if there was room only for the mark. */
  answer: Answer | null;
}

type Row = [key: string, correct: boolean, answer: Answer | null];

/** Gives up the longest answers until the rest fit with a character to spare, and marks only after that. */
export function writeAnswers(kept: Map<string, Kept>): { text: string; isWhole: boolean } {
  const rows = [...kept].map(([id, { correct, answer }]): Row => [id, correct, answer]);
  const size = (row: Row): number => JSON.stringify(row[2]).length;
  rows.sort((one, other) => size(other) - size(one));
  for (let lost = 0; ; lost++) {
    const bare = rows
      .slice(Math.max(0, lost - rows.length), lost)
      .map(([id, correct]) => [id, correct, null]);
    const json = JSON.stringify([...bare, ...rows.slice(lost)]);
    const text = `${VERSION}.${toBase64Url(zlibSync(strToU8(json)))}`;
    if (text.length < SUSPEND_CHARACTERS) return { text, isWhole: lost === 0 };
  }
}

/** Null if the text is cut short, or of a later version. `keys` are those of the package's questions, in order. */
export function readAnswers(text: string, keys: string[] = []): Map<string, Kept> | null {
  if (text === "") return new Map();
  const [version, payload = ""] = text.split(".");
  if ((version !== VERSION && version !== "1") || text.length > SUSPEND_CHARACTERS) return null;
  const keyOf = (id: string): string => (version === "1" && keys.find((key) => key.endsWith(`/${id}`))) || id;
  try {
    const rows: Row[] = JSON.parse(strFromU8(unzlibSync(fromBase64Url(payload))));
    return new Map(rows.map(([id, correct, answer]) => [keyOf(id), { correct: correct === true, answer }]));
  } catch {
    return null;
  }
}

/** Whether there is room for a mark on each of these questions, with a tenth to spare. */
export function doMarksFit(keys: string[]): boolean {
  const kept = new Map(keys.map((key, at) => [key, { correct: Math.sin(at * at) > 0, answer: null }]));
  const { text, isWhole } = writeAnswers(kept);
  return isWhole && text.length < 0.9 * SUSPEND_CHARACTERS;
}
