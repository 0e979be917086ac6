// Readies a standalone export, before its elements are defined.

import { keepAnswersByFile } from "../../questions/work";
import { CONTENTS_ID, type Contents } from "./contents";
import { useOwnFiles } from "./host";
import { frameLessons, reportToCourseSystem } from "./scorm";

/** A single file holds its later lessons in templates, and its address says which to show. */
function turnToLesson(): void {
  const wanted = new URLSearchParams(location.search).get("lesson");
  const templates = document.querySelectorAll<HTMLTemplateElement>("body > template");
  const template = [...templates].find(({ dataset }) => dataset.name === wanted);
  if (!template) return;
  document.title = template.title;
  document.body.replaceChildren(template.content);
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

const { files, scoring, pages }: Contents = JSON.parse(
  document.getElementById(CONTENTS_ID)?.textContent ?? "",
);
useOwnFiles(files);
turnToLesson();
if (pages) frameLessons(pages);
else if (scoring) reportToCourseSystem(scoring);
else keepAnswersByFile();
