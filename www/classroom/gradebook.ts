// A gradebook, drawn. Pure functions of what the engine counted.

import { html, nothing, type TemplateResult } from "lit";
import { icons } from "../components/icons";
import { table } from "../components/table";
import type { MarkStatus, TypedCount } from "../generated/course/foldlab";
import { plural } from "../plots/format";
import type { Gradebook } from "../questions/engine";
import { untrustedHtml } from "../questions/markup";

const REASONS = {
  unreadable: { heading: "Unreadable", tone: "bad" },
  other_quiz: { heading: "For another quiz", tone: "caution" },
  replaced: { heading: "Replaced by a later code", tone: "" },
  duplicate: { heading: "Duplicates", tone: "" },
};

export function headline({ students, mean, out_of }: Gradebook): string {
  const shared = students.filter(({ note }) => note).length;
  const sameNames = shared > 0 ? ` ${shared} share a name: see the notes.` : "";
  return `${plural(students.length, "hand-in")}, with a mean of ${mean?.toFixed(1)} out of ${out_of}.${sameNames}`;
}

/** One element, its sign drawn by the style sheet: a large class has thousands. */
function mark(marked: MarkStatus): TemplateResult {
  return html`<span class="mark ${marked}" role="img" aria-label=${marked.replace("_", " ")}></span>`;
}

export function marksTable({ students, questions, out_of }: Gradebook): TemplateResult {
  const hasNotes = students.some(({ note }) => note);
  const columns = ["Name", `Out of ${out_of}`, ...questions.map(({ name }) => name)];
  const rows = students.map((student) => [
    html`<bdi>${student.name}</bdi>`,
    student.out_of === out_of ? student.score : `${student.score} of ${student.out_of}`,
    ...student.marks.map((marked, at) => [mark(marked), student.typed[at]]),
    ...(hasNotes ? [student.note] : []),
  ]);
  return table("Marks", hasNotes ? [...columns, "Note"] : columns, rows);
}

export function uncountedCodes({ uncounted }: Gradebook, showLine: (line: number) => void): unknown[] {
  return Object.entries(REASONS).map(([why, { heading, tone }]) => {
    const entries = uncounted
      .filter((code) => code.why === why)
      .map(
        ({ line, message, context }) => html`<li class="message ${tone}">
          <div>
            <p><button class="link" @click=${() => showLine(line)}>Line ${line}</button> ${message}</p>
            <p class="hint"><code>${context}</code></p>
          </div>
        </li>`,
      );
    if (entries.length === 0) return nothing;
    return html`<h3>${heading} <span class="aside">${entries.length}</span></h3>
      <ul class="uncounted" aria-label=${heading}>${entries}</ul>`;
  });
}

export function questionResults({ questions }: Gradebook): TemplateResult {
  const bar = (label: unknown, count: number, asked: number, isRight: boolean | null): TemplateResult =>
    html`<tr class=${isRight ? "right" : ""}>
      <th scope="row">${label} ${isRight === null ? html`<span class="aside">(right for some students)</span>` : nothing}</th>
      <td><svg class="bar" aria-hidden="true"><rect width="${(100 * count) / asked}%" height="100%" /></svg></td>
      <td>${count}</td>
    </tr>`;
  const tally = (question: Gradebook["questions"][number]): TemplateResult => {
    const { name, prompt, options, right, wrong, skipped, varies, typed } = question;
    const [asked, number] = [right + wrong + skipped, name.slice(1)];
    const key = html`${icons.right}<span class="unseen">(right)</span>`;
    const bars =
      options.length > 0
        ? options.map(({ label, chosen, correct }) =>
            bar(html`${untrustedHtml(label.html)} ${correct ? key : nothing}`, chosen, asked, correct),
          )
        : [bar("Right", right, asked, true), bar("Wrong", wrong, asked, false)];
    return html`<li>
      <div>
        <p class="eyebrow">Question ${number} · ${Math.round((100 * right) / asked)}% right</p>
        <div class="prompt">${untrustedHtml(prompt.html)}</div>
        ${varies ? html`<p class="aside">Each student had their own numbers.</p>` : nothing}
        ${typed.length > 0 ? typedAnswers(typed, number) : nothing}
      </div>
      <table aria-label="Answers to question ${number}">
        <tbody>${bars}${skipped > 0 ? bar(html`<span class="aside">No answer</span>`, skipped, asked, false) : nothing}</tbody>
      </table>
    </li>`;
  };
  return html`<ol class="question-results">${questions.filter(({ points }) => points > 0).map(tally)}</ol>`;
}

function typedAnswers(typed: TypedCount[], number: string): TemplateResult {
  const answer = ({ text, correct, names }: TypedCount): TemplateResult => html`<li class="answer">
    ${mark(correct ? "right" : "wrong")}
    <pre>${text.trimEnd()}</pre>
    <p class="aside">${names.map((name, at) => html`${at > 0 ? ", " : ""}<bdi>${name}</bdi>`)}</p>
  </li>`;
  return html`<details class="typed">
    <summary>What was typed</summary>
    <ul aria-label="Typed for question ${number}">${typed.map(answer)}</ul>
  </details>`;
}
