// A gradebook, drawn. Pure functions of what the engine counted.

import { html, nothing, type TemplateResult } from "lit";
import { icons } from "../components/icons";
import { table } from "../components/table";
import { plural } from "../plots/format";
import type { Gradebook } from "../questions/engine";
import { travelled } from "../questions/markup";

const REASONS = { unreadable: "Unreadable", other_quiz: "For another quiz", duplicate: "Duplicates" };

export function headline({ students, mean, out_of }: Gradebook): string {
  const shared = students.filter(({ note }) => note).length;
  const namesakes = shared > 0 ? ` ${shared} share a name: see the notes.` : "";
  return `${plural(students.length, "hand-in")}, with a mean of ${mean?.toFixed(1)} out of ${out_of}.${namesakes}`;
}

export function marksTable({ students, questions, out_of }: Gradebook): TemplateResult {
  const hasNotes = students.some(({ note }) => note);
  // One element to a cell, its sign drawn by the style sheet: a large class has thousands.
  const cell = (mark: boolean | null): TemplateResult => {
    const word = mark === null ? "skipped" : mark ? "right" : "wrong";
    return html`<span class="mark ${word}" role="img" aria-label=${word}></span>`;
  };
  const columns = ["Name", `Out of ${out_of}`, ...questions.map((_, index) => `Q${index + 1}`)];
  const rows = students.map(({ name, score, marks, note }) => [
    html`<bdi>${name}</bdi>`,
    score,
    ...marks.map(cell),
    ...(hasNotes ? [note] : []),
  ]);
  return table("Marks", hasNotes ? [...columns, "Note"] : columns, rows);
}

export function uncountedCodes({ uncounted }: Gradebook, showLine: (line: number) => void): unknown[] {
  return Object.entries(REASONS).map(([why, heading]) => {
    const entries = uncounted
      .filter((code) => code.why === why)
      .map(
        ({
          line,
          message,
          context,
        }) => html`<li class="message ${why === "duplicate" ? "" : why === "unreadable" ? "bad" : "caution"}">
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

export function tallies({ questions, students }: Gradebook): TemplateResult {
  const bar = (label: unknown, count: number, isRight: boolean | null): TemplateResult =>
    html`<tr class=${isRight ? "right" : ""}>
      <th scope="row">${label} ${isRight === null ? html`<span class="aside">(right for some students)</span>` : nothing}</th>
      <td><svg class="bar" aria-hidden="true"><rect width="${(100 * count) / students.length}%" height="100%" /></svg></td>
      <td>${count}</td>
    </tr>`;
  const tally = (question: Gradebook["questions"][number], index: number): TemplateResult => {
    const { prompt, options, right, wrong, skipped, varies } = question;
    const key = html`${icons.right}<span class="unseen">(right)</span>`;
    const bars =
      options.length > 0
        ? options.map(({ label, chosen, correct }) =>
            bar(html`${travelled(label.html)} ${correct ? key : nothing}`, chosen, correct),
          )
        : [bar("Right", right, true), bar("Wrong", wrong, false)];
    return html`<li>
      <div>
        <p class="eyebrow">Question ${index + 1} · ${Math.round((100 * right) / students.length)}% right</p>
        <div class="prompt">${travelled(prompt.html)}</div>
        ${varies ? html`<p class="aside">Each student had their own numbers.</p>` : nothing}
      </div>
      <table aria-label="Answers to question ${index + 1}">
        <tbody>${bars}${skipped > 0 ? bar(html`<span class="aside">No answer</span>`, skipped, false) : nothing}</tbody>
      </table>
    </li>`;
  };
  return html`<ol class="tallies">${questions.map(tally)}</ol>`;
}
