// The file that students open. It holds the quiz packed as a link does, so that opening it shows no key.

import { makeLink, readLink } from "../share/link";
import { textOf } from "./parts";

const PACKED = /^foldlab quiz (#quiz=\S*)/m;

export async function fileForStudents(text: string, page: URL): Promise<string> {
  const { hash } = new URL(await makeLink(page, { kind: "quiz", text }));
  return `To take this quiz, go to ${page.href} and choose "Open a quiz file".\n\nfoldlab quiz ${hash}\n`;
}

/** The Markdown in a teacher's file or a students' one. */
export async function quizInFile(file: File): Promise<string> {
  const text = await textOf(file);
  const shared = await readLink(PACKED.exec(text)?.[1] ?? "");
  return shared?.kind === "quiz" ? shared.text : text;
}
