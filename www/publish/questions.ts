// The formats that hold the questions alone. The engine writes them; this joins the lessons.

import { SettingsError } from "../engine/types";
import type { Document } from "../generated/course/foldlab";
import type { ExportTools, LessonSource, Target } from "./types";
import { zip } from "./zip";

export const gift: Target = async (sources, tools) => {
  const documents = await documentsOf(sources, "exportGift", tools);
  return documents.map(({ text }) => text).join("\n");
};

export const qti: Target = async (sources, tools) => {
  const documents = await documentsOf(sources, "exportQti", tools);
  const files = documents.map(({ path, text }): [string, string] => [path, text]);
  const paths = files.map(([path]) => path);
  return zip([["imsmanifest.xml", await (await tools.course()).ask("qtiManifest", paths)], ...files]);
};

async function documentsOf(
  sources: LessonSource[],
  method: "exportGift" | "exportQti",
  tools: ExportTools,
): Promise<Document[]> {
  const all: Document[] = [];
  const uses = new Map<string, number>();
  for (const [lesson, source] of sources.entries()) {
    // Files in different folders may share a name, from which the quiz's identifier is made.
    const use = (uses.get(source.name) ?? 0) + 1;
    uses.set(source.name, use);
    const name = use > 1 ? `${source.name} (${use})` : source.name;
    const engine = await tools.course(source.files);
    const { documents, notes } = await engine.ask(method, source.markdown, name).catch((error: unknown) => {
      if (!(error instanceof SettingsError)) throw error;
      for (const { span, message } of error.diagnostics)
        tools.note({ lesson, line: span?.line ?? 1, message });
      throw new Error("Nothing was exported.");
    });
    for (const note of notes) tools.note({ lesson, ...note });
    all.push(...documents);
  }
  if (all.length === 0)
    throw new Error("Nothing was exported, since there is no question that this format holds.");
  return all;
}
