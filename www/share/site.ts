// The site that this script came from, which need not be the page that it runs in.

declare const HAS_SITE: boolean;

/** False in a single file, a SCORM package or a user's own bundle, which has no pages for a link to open. */
export const hasSite = HAS_SITE;

/** The address of a file at the top of the site. Scripts are one folder down. */
export function onSite(name: string): URL {
  const script = import.meta.url;
  return new URL(`../${name}`, script);
}

/** Whether a page on another origin can load the site's script, which takes a header from the site's host. */
export async function allowsScriptTag(): Promise<boolean> {
  const script = onSite("foldlab.js");
  if (script.origin !== window.origin) return true;
  const response = await fetch(script, { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response?.headers.get("Access-Control-Allow-Origin") === "*";
}
