// The student's page, drawn: the cover, the form that hands in, and the code. Keeps nothing and asks no engine.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { icons } from "../components/icons";
import { retryMessage } from "../components/retry";
import { Fault } from "../engine/fault";
import { plural } from "../plots/format";
import type { FoldQuestion } from "../questions/question";
import { explain } from "../state/errors";
import { message } from "./parts";
import { allSessions, type Session } from "./session";

type Action = (event: Event) => unknown;

interface NameForm {
  name: string;
  /** Why the last submission failed. */
  failure: string | undefined;
  rename(name: string): void;
  submit: Action;
}

export const NOT_SAVED = message(
  "caution",
  "This browser cannot store your work. Keep this page open until your teacher has your code.",
);

/** Why a link or a file did not open, if it did not. */
export function linkNotice(error: unknown, retry: () => unknown): TemplateResult {
  const words = (): string =>
    explain(error) + (allSessions().length > 0 ? " Your earlier answers are still here." : "");
  return html`<div role="alert" class="notice">
    ${error instanceof Fault ? retryMessage(words(), retry) : error ? message("bad", words()) : nothing}
  </div>`;
}

function nameField({ name, failure, rename }: NameForm): TemplateResult {
  return html`<label class="labelled">Your name
      <input id="name" class="field" autocomplete="name" autocapitalize="words" spellcheck="false"
        .value=${live(name)} @input=${(event: Event) => rename((event.target as HTMLInputElement).value)} />
    </label>
    <div role="alert">${failure ? message("bad", failure) : nothing}</div>`;
}

export function cover(title: string, count: number, isBusy: boolean, form: NameForm): TemplateResult {
  return html`<h1>${title}</h1>
    <p class="subtitle">${plural(count, "question")}. At the end you get a short code to give to your teacher.</p>
    <form class="card panel" @submit=${form.submit}>
      ${nameField(form)}
      <div class="buttons large">
        <button class="primary">Start</button>
        <p class="aside" role="status">${isBusy ? html`<span class="delayed">Preparing your questions…</span>` : nothing}</p>
      </div>
      <p class="aside">Nothing is sent anywhere. Your name and answers stay on this device, and in your code.</p>
    </form>`;
}

export function handInForm(questions: FoldQuestion[], form: NameForm): TemplateResult {
  const open = questions.flatMap((question, index) =>
    question.isAnswered
      ? []
      : html`<button type="button" class="chip" aria-label="Go to question ${index + 1}" @click=${() => question.focus()}>${index + 1}</button>`,
  );
  return html`<form @submit=${form.submit}>
    <h2 id="hand-in" tabindex="-1">Hand in</h2>
    <p>You have answered ${questions.length - open.length} of ${questions.length}.</p>
    ${open.length > 0 ? html`<div class="chips open"><span class="aside">Still open:</span>${open}</div>` : nothing}
    ${nameField(form)}
    <div class="buttons large"><button class="primary">Get my code</button></div>
  </form>`;
}

export function receipt(
  { code, name, isReviewed }: Session,
  questions: FoldQuestion[],
  copyStatus: string | undefined,
  { copy, reopen, review }: Record<"copy" | "reopen" | "review", Action>,
): TemplateResult {
  const choices = html`<div class="buttons">
      <button @click=${reopen}>Change my answers</button>
      <button @click=${review}>See how I did</button>
    </div>
    <p class="aside">A change gives a new code. Once you have seen how you did, your answers are final.</p>`;
  return html`<h2 id="hand-in" tabindex="-1">Your code</h2>
    <p class="code" translate="no">${code?.match(/[^-]*-|[^-]+/g)?.map((group) => html`<span>${group}</span>`)}</p>
    <p><b>Send this code to your teacher.</b> It holds the answers of <bdi>${name}</bdi>, and nothing has been sent yet.
      If you type it out, capitals and hyphens do not matter.</p>
    <div class="buttons large">
      <button class="primary" @click=${copy}>${icons.copy} Copy the code</button>
      <p class="aside" role="status">${copyStatus}</p>
    </div>
    <div class="afterwards">${isReviewed ? score(questions) : choices}</div>`;
}

/** No count is given until it is final. */
function score(questions: FoldQuestion[]): TemplateResult {
  const waiting = questions.filter(({ isRight }) => isRight === undefined);
  const right = questions.filter(({ isRight }) => isRight).length;
  const stuck = waiting.filter(({ isStuck }) => isStuck).length;
  const unmarked = stuck > 0 ? `${plural(stuck, "answer")} could not be marked: see above. ` : "";
  return html`<p role="status">${
    waiting.length > stuck
      ? "Marking your answers…"
      : `Right answers: ${right} of ${questions.length - stuck}. ${unmarked}Your teacher’s copy of the quiz decides your mark.`
  }</p>`;
}

/** Says whose answers are on the screen, if anyone's, and offers to clear the device for the next student. */
export function resetDeviceOffer(
  shown: Session | null,
  isConfirming: boolean,
  toggle: Action,
  erase: Action,
): unknown {
  const sessions = allSessions();
  if (!shown && sessions.length === 0) return nothing;
  const listed = sessions.map(({ title, name }) => html`<li>${title}, by <bdi>${name}</bdi></li>`);
  const whose = shown?.name.trim()
    ? html`<b><bdi>${shown.name}</bdi></b> ${shown.code ? "has handed in" : "is taking"} this quiz. Not you?`
    : "Sharing this device?";
  const warning = html`<div class="message caution">
    <div><p>This erases the name, the answers and the code of every quiz on this device.</p><ul>${listed}</ul></div>
    <button @click=${erase}>Erase them and start again</button>
  </div>`;
  return html`<div class="reset-device">
    <p>${whose}
      <button class="link" aria-expanded=${isConfirming} @click=${toggle}>Let someone else take the quiz</button>
    </p>
    ${isConfirming ? warning : nothing}
  </div>`;
}
