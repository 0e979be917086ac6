// <fold-hand-out> gets a quiz to the class: as a QR code, a link, a file, or a package for a course system.

import publisherScript from "lazy:../publish/browser";
import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { icons } from "../components/icons";
import { lazy } from "../engine/lazy";
import { save } from "../files/transfer";
import { count, plural } from "../plots/format";
import { FORMATS, type Format } from "../publish/formats";
import { makeLink } from "../share/link";
import { isScannable, qrCode, ROOM_BYTES } from "../share/qr";
import { reachOf } from "../share/reach";
import { explain } from "../state/errors";
import handOutStyles from "../styles/hand-out.css?inline";
import { BUNDLED } from "./bundled";
import { copy, fileStem, message, type ReadableQuiz, styles } from "./parts";
import { fileForStudents } from "./quiz-file";

/** A link up to this long is worth projecting, for whoever has to type it. */
const TYPABLE = 90;

const loadPublisher = lazy<typeof import("../publish/browser")>("the exporter", publisherScript);

export class FoldHandOut extends LitElement {
  static override styles = [styles, unsafeCSS(handOutStyles)];
  static override properties = {
    quiz: { attribute: false },
    problems: { attribute: false },
    link: { state: true },
    copyStatus: { state: true },
    exported: { state: true },
  };
  declare quiz: ReadableQuiz | null;
  declare problems: number;
  /** Null for a quiz that no link can hold. */
  declare private link?: string | null;
  declare private copyStatus?: string;
  declare private exported?: unknown;

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("quiz")) return;
    this.copyStatus = this.exported = undefined;
    void this.#makeLink();
  }

  async #makeLink(): Promise<void> {
    const { quiz } = this;
    if (!quiz) return;
    const [name] = [...BUNDLED].find(([, text]) => text === quiz.text) ?? [];
    const shared = name ? ({ kind: "bundled", name } as const) : ({ kind: "quiz", text: quiz.text } as const);
    const link = await makeLink(studentsPage(), shared).catch(() => null);
    if (quiz === this.quiz) this.link = link;
  }

  /** Wraps whatever puts the quiz into students' hands. */
  #giving(action: () => unknown): () => void {
    return () => {
      void action();
      this.dispatchEvent(new CustomEvent("handed-out", { detail: this.quiz?.text }));
    };
  }

  async #export(quiz: ReadableQuiz, format: Format): Promise<void> {
    this.exported = html`<p class="aside">Making the download…</p>`;
    try {
      const { publishHere } = await loadPublisher();
      const { file, notes } = await publishHere(format, [
        { name: fileStem(quiz.title), markdown: quiz.text, files: {} },
      ]);
      save(file.name, file, file.type);
      this.exported = [
        html`<p class="aside">Saved ${file.name}.</p>`,
        notes.map((note) => message("caution", note)),
      ];
    } catch (error) {
      this.exported = message("bad", explain(error));
    }
  }

  protected override render(): unknown {
    const { quiz, link, problems } = this;
    if (!quiz || link === undefined) {
      return html`<p class="card panel aside">The link and the QR code appear here once the quiz above is ready.</p>`;
    }
    const scannable = link && isScannable(link) ? link : null;
    const project = (): void => this.renderRoot.querySelector("dialog")?.showModal();
    const copyLink = async (): Promise<void> => {
      this.copyStatus = await copy(link ?? "", this.renderRoot.querySelector("#link"));
    };
    const saveFile = async (): Promise<void> =>
      save(
        `${fileStem(quiz.title)}-quiz.txt`,
        await fileForStudents(quiz.text, studentsPage()),
        "text/plain",
      );

    return html`<div class="card">
      ${reachNotice()}
      ${problems > 0 ? message("bad", `The quiz still has ${plural(problems, "mistake")}, listed above.`) : nothing}
      <div class="ways">
        ${scannable && qrCode(scannable, "QR code of the quiz’s link")}
        <div class="panel">
          <p>${advice(link)}</p>
          ${
            link &&
            html`<input id="link" class="field" aria-label="Link to the quiz" readonly .value=${link}
              @focus=${(event: Event) => (event.target as HTMLInputElement).select()} @copy=${this.#giving(() => {})} />`
          }
          <div class="buttons">
            ${scannable && html`<button class="primary" @click=${this.#giving(project)}>Project the QR code</button>`}
            ${link && html`<button class=${scannable ? "" : "primary"} @click=${this.#giving(copyLink)}>${icons.copy} Copy the link</button>`}
            ${link && html`<button @click=${this.#giving(saveFile)}>${icons.save} Save the quiz file</button>`}
            <p class="aside" role="status">${this.copyStatus}</p>
          </div>
          <p class="aside">Students open a quiz file at <a href="./quiz.html">the quiz page</a>. The link and
            the file hold the key, compressed so that a person cannot read it directly. A determined student could decompress it, so
            use them for practice and not for an exam.</p>
        </div>
      </div>
      ${this.#downloads(quiz)} ${scannable && projector(quiz.title, scannable)}
    </div>`;
  }

  #downloads(quiz: ReadableQuiz): TemplateResult {
    const download = (format: Format): TemplateResult => html`<li>
      <button aria-describedby=${format} @click=${() => this.#export(quiz, format)}>${icons.save} ${FORMATS[format].label}</button>
      <p class="aside" id=${format}>${FORMATS[format].purpose}</p>
    </li>`;
    return html`<div class="panel downloads">
      <h3>Or export it</h3>
      <ul>${(Object.keys(FORMATS) as Format[]).map(download)}</ul>
      <div role="status">${this.exported}</div>
    </div>`;
  }
}

function studentsPage(): URL {
  return new URL("quiz.html", location.href);
}

function advice(link: string | null): string {
  if (!link)
    return "This quiz is too long for a link or a quiz file. Cut it in two, or use a download below.";
  if (isScannable(link))
    return "Students scan the code or follow the link, answer on their own phones, and get a short code to hand in.";
  return `This quiz’s link is ${count(link.length)} characters long, and a QR code of more than ${ROOM_BYTES} does not scan from the back of a room. Send the link or the file instead. A ready-made quiz, left as it is, always fits.`;
}

function isOutOfReach(): boolean {
  return ["file", "loopback"].includes(reachOf(location.href));
}

function reachNotice(): unknown {
  if (reachOf(location.href) === "network") {
    return message("", `Only phones on the same network as this computer can reach ${location.host}.`);
  }
  if (!isOutOfReach()) return nothing;
  return html`<div class="message caution"><div>
    <p><b>No phone can reach this address.</b> ${location.host || "A file’s address"} works on this computer alone.</p>
    <p>To publish, upload the site’s folder (<code>dist</code>) to any static host, such as GitHub Pages or your
      school’s web space. Then press Save above, and open that file on the teacher’s page there. The downloads below work from here.</p>
    <p>Or serve the class from this computer: start the server with <code>--host 0.0.0.0</code>, and open the address that it prints.</p>
  </div></div>`;
}

function projector(title: string, link: string): TemplateResult {
  return html`<dialog aria-labelledby="projected">
    ${qrCode(link, "QR code of the quiz’s link, enlarged")}
    <div class="words">
      <h2 id="projected">${title || "Quiz"}</h2>
      <ol><li>Scan the code.</li><li>Answer on your phone.</li><li>Hand in the code that you get.</li></ol>
      ${link.length <= TYPABLE ? html`<p class="address">${link.replace(/^https:\/\//, "")}</p>` : nothing}
      ${isOutOfReach() ? message("caution", "No phone can reach this address until the site is published.") : nothing}
    </div>
    <form method="dialog"><button>Close</button></form>
  </dialog>`;
}

declare global {
  interface HTMLElementTagNameMap {
    "fold-hand-out": FoldHandOut;
  }
}
