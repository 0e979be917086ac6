// The site that this script came from, which need not be the page that it runs in.

/** False where the script is part of a single file or a package, which has no pages for a link to open. */
export const hasSite = /^https?:.*\/assets\/[^/]+\.js$/.test(import.meta.url);

/** The address of a file at the top of the site. Scripts are one folder down. */
export function onSite(name: string): URL {
  const script = import.meta.url;
  return new URL(`../${name}`, script);
}
