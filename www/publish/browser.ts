// Publishing from a page, which reads the run-time from its own site.

import { course } from "../engine";
import { assetAt } from "../engine/assets";
import { download } from "../engine/download";
import { onSite } from "../share/site";
import { FORMATS, type Format } from "./formats";
import { TARGETS } from "./targets";
import type { ExportNote, LessonSource } from "./types";

/** Rejects with an error whose message is for the teacher. */
export async function publishHere(
  format: Format,
  sources: LessonSource[],
): Promise<{ file: File; notes: string[] }> {
  const notes: string[] = [];
  const note = ({ message }: ExportNote): void => void notes.push(message);
  const contents = await TARGETS[format](sources, { course, read, note }).catch((cause: Error) => {
    throw new Error([...notes, cause.message].join(" "), { cause });
  });
  const { suffix, type } = FORMATS[format];
  return { file: new File([contents as BlobPart], `${sources[0]?.name}${suffix}`, { type }), notes };
}

async function read(path: string): Promise<Uint8Array> {
  const url = onSite(path).href;
  return new Uint8Array(await (await download({ ...assetAt(url), url, name: "the engine" })).arrayBuffer());
}
