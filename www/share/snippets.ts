// The markup that puts a lab on another page.

/** The attributes that an iframe's address passes on to its lab. */
export const LOOKS = ["hide", "theme"] as const;

export type Look = [name: string, value: string][];

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function quoted(text: string): string {
  return `"${escaped(text).replaceAll('"', "&quot;")}"`;
}

export function tagSnippet(script: URL, settings: string, look: Look): string {
  const attributes = look.map(([name, value]) => ` ${name}=${quoted(value)}`).join("");
  // Markdown ends raw HTML at a blank line, so one is written as a character reference.
  const text = escaped(settings.trimEnd()).replace(/\n(?=[ \t]*\n)/g, "&#10;");
  return `<script type="module" src=${quoted(script.href)}></script>\n<fold-lab${attributes}>\n${text}\n</fold-lab>`;
}

export function frameSnippet(link: string, look: Look): string {
  const address = new URL(link);
  address.search = new URLSearchParams(look).toString();
  return `<iframe src=${quoted(address.href)} title="Cross-validation lab" width="100%" height="900" style="border: 0" allow="clipboard-write" loading="lazy"></iframe>`;
}
