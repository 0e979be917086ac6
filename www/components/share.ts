// <fold-share> gives a lab's settings as a link, a QR code and markup. It is loaded when Share is first pressed.

import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { filesNamed, partRead } from "../engine";
import { pageFile } from "../engine/page-files";
import { INFLATED_BYTES } from "../limits";
import { LinkError, makeLink, type SharedFile } from "../share/link";
import { isScannable, qrCode } from "../share/qr";
import { reachOf } from "../share/reach";
import { allowsScriptTag, onSite } from "../share/site";
import { frameSnippet, LOOKS, type Look, tagSnippet } from "../share/snippets";
import type { RunInput } from "../state/draft";
import controls from "../styles/controls.css?inline";
import styles from "../styles/share.css?inline";
import { copyText } from "./clipboard";
import { icons } from "./icons";

const REACH = {
  file: "This address works on this computer only. For others to open it, publish the site on any static host.",
  network: "This address works on your local network only.",
};

/** A table that the text reads, and that the page which a link opens does not have. */
interface Table {
  name: string;
  /** The reader's own is included only with their consent, and one published with the lesson always. */
  isOwn: boolean;
}

export class FoldShare extends LitElement {
  static override styles = [controls, styles].map(unsafeCSS);
  static override properties = {
    source: { attribute: false },
    included: { state: true },
    table: { state: true },
    allowsTag: { state: true },
    made: { state: true },
    copied: { state: true },
  };
  declare source: RunInput;
  /** The files that the reader agreed to share. A file opened later is asked about again. */
  declare private included?: RunInput["files"];
  declare private table?: Table;
  declare private allowsTag?: boolean;
  declare private made?: { link: string; frame: string } | Error;
  declare private copied?: { label: string; isDone: boolean };

  protected override async firstUpdated(): Promise<void> {
    this.allowsTag = await allowsScriptTag();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("source") && !changed.has("included")) return;
    // A link that holds the data must not stay on show once it is unwanted.
    if (changed.has("included")) this.made = undefined;
    this.copied = undefined;
    void this.#make();
  }

  async #make(): Promise<void> {
    const { source, included } = this;
    const table = await tableOf(source);
    let made: typeof this.made;
    try {
      const isIncluded = table && (!table.isOwn || included === source.files);
      const file = isIncluded ? await contentsOf(table, source) : undefined;
      const leftOut = file ? undefined : table?.name;
      const link = await makeLink(onSite("lab.html"), { kind: "settings", text: source.text, file, leftOut });
      made = { link, frame: onSite(`embed.html${new URL(link).hash}`).href };
    } catch (error) {
      made = error as Error;
    }
    if (source !== this.source || included !== this.included) return;
    this.table = table;
    this.made = made;
  }

  get #look(): Look {
    const lab = (this.getRootNode() as ShadowRoot).host;
    return LOOKS.flatMap((name): Look => {
      const value = lab.getAttribute(name);
      return value ? [[name, value]] : [];
    });
  }

  async #copy(label: string, id: string, text: string): Promise<void> {
    const isDone = await copyText(text);
    if (!isDone) this.renderRoot.querySelector<HTMLInputElement>(`#${id}`)?.select();
    this.copied = { label, isDone };
  }

  #field(id: string, label: string, hint: string, text: string): TemplateResult {
    const select = (event: Event): void => (event.target as HTMLInputElement).select();
    const copied = this.copied?.label === label ? this.copied : undefined;
    const field = text.includes("\n")
      ? html`<textarea id=${id} readonly rows="3" wrap="off" .value=${text} @focus=${select}></textarea>`
      : html`<input id=${id} readonly .value=${text} @focus=${select} />`;
    return html`<div>
      <label for=${id}>${label}</label> <span class="aside">${hint}</span>
      <div class="field">
        ${field}
        <button ?disabled=${!text} @click=${() => this.#copy(label, id, text)}>
          ${copied?.isDone ? html`${icons.right} Copied` : html`${icons.copy} Copy`}
          <span class="unseen">${label.toLowerCase()}</span>
        </button>
      </div>
      <p class=${copied?.isDone === false ? "aside" : "unseen"} aria-live="polite">
        ${copied && (copied.isDone ? "Copied." : "The browser blocked access to the clipboard. The text is selected for you to copy.")}
      </p>
    </div>`;
  }

  #consent(name: string): TemplateResult {
    const { files } = this.source;
    const change = (event: Event): void => {
      this.included = (event.target as HTMLInputElement).checked ? files : undefined;
    };
    return html`<label class="consent">
      <input type="checkbox" .checked=${this.included === files} @change=${change} />
      <span>
        Include my data, <b>${name}</b>.
        <span class="aside">Anyone with the link or the iframe can then read every row and column. Of a workbook, they get only the sheet in use. Without this, only the text in the editor is shared.</span>
      </span>
    </label>`;
  }

  /** Offered only where it will work. */
  #tag(): TemplateResult | typeof nothing {
    const { allowsTag, made, source, table } = this;
    if (!made || allowsTag === undefined) return nothing;
    if (table) return html`<p class="aside">A script tag cannot carry ${table.name}, so use the iframe.</p>`;
    if (!allowsTag)
      return html`<p class="aside">
        For a script tag, this site's host must send <code>Access-Control-Allow-Origin: *</code>. The iframe works without it.
      </p>`;
    return this.#field(
      "tag",
      "Script tag",
      "for your own page",
      tagSnippet(onSite("foldlab.js"), source.text, this.#look),
    );
  }

  #code(link: string): TemplateResult {
    if (!isScannable(link, "desk"))
      return html`<figure><p class="aside">This link is too long for a QR code that scans.</p></figure>`;
    const caption = isScannable(link) ? "Scan to open on a phone" : "A long link: scan it from close by";
    return html`<figure>${qrCode(link)}<figcaption class="aside">${caption}</figcaption></figure>`;
  }

  protected override render(): TemplateResult {
    const { made, source, table } = this;
    const { link = "", frame = "" } = made instanceof Error ? {} : (made ?? {});
    const reach = reachOf(onSite(""));
    const warning = reach === "anyone" ? null : REACH[reach === "network" ? reach : "file"];
    return html`<div class="share" role="group" aria-label="Ways to share">
      <div class="ways">
        ${table?.isOwn && source.files[table.name] ? this.#consent(table.name) : nothing}
        ${made instanceof Error ? html`<p class="message bad" role="alert">${made.message}</p>` : nothing}
        ${this.#field("link", "Link", "holds the text itself; nothing is uploaded", link)}
        ${this.#tag()}
        ${this.#field("frame", "Iframe", "for any page, also in a course system", frame && frameSnippet(frame, this.#look))}
        ${warning && html`<p class="message caution">${warning}</p>`}
      </div>
      ${link ? this.#code(link) : nothing}
    </div>`;
  }
}

async function tableOf({ text, files }: RunInput): Promise<Table | undefined> {
  const [read] = await filesNamed(text).catch(() => []);
  // A data line with a mistake reads nothing yet, but will once it is corrected.
  const name = read ?? Object.keys(files).find((own) => text.includes(own));
  if (name === undefined) return undefined;
  const isOwn = Object.hasOwn(files, name);
  return isOwn || pageFile(name) ? { name, isOwn } : undefined;
}

async function contentsOf(
  { name, isOwn }: Table,
  { text, files }: RunInput,
): Promise<SharedFile | undefined> {
  const file = isOwn ? files[name] : await pageFile(name);
  if (!(file instanceof Blob)) return undefined;
  const part = await partRead(text, name, file);
  if (part.size > INFLATED_BYTES) throw new LinkError("large");
  return { name, bytes: new Uint8Array(await part.arrayBuffer()) };
}
