// A student's answers in the 4,096 characters that SCORM 1.2 keeps between visits:
//
//     VERSION.PAYLOAD
//
// PAYLOAD is JSON, deflated, in characters that no course system alters.

import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";
import type { Answer } from "../../questions/host";
import { fromBase64Url, toBase64Url } from "../../share/base64";

const VERSION = "1";
export const SUSPEND_CHARACTERS = 4096;

export interface Kept {
  correct: boolean;
  /** Null if there was room only for the mark. */
  answer: Answer | null;
}

type Row = [id: string, correct: boolean, answer: Answer | null];

/** Gives up the longest answers until the rest fit, and marks only after that. */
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
    if (text.length <= SUSPEND_CHARACTERS) return { text, isWhole: lost === 0 };
  }
}

/** Null if the text is cut short, or of another version. */
export function readAnswers(text: string): Map<string, Kept> | null {
  if (text === "") return new Map();
  const [version, payload = ""] = text.split(".");
  if (version !== VERSION || text.length > SUSPEND_CHARACTERS) return null;
  try {
    const rows: Row[] = JSON.parse(strFromU8(unzlibSync(fromBase64Url(payload))));
    return new Map(rows.map(([id, correct, answer]) => [id, { correct: correct === true, answer }]));
  } catch {
    return null;
  }
}
