// Makes a site's files work offline: lists them in offline.json, and has each page say which version it is of.

import type { SiteFiles } from "../publish/lessons";
import { digest, FORMAT, isPage, MANIFEST, type Manifest } from "./manifest";

const STAMP = /<script [^>]*data-version="\w+"><\/script>/;
/** Static hosts keep these to themselves, and the service worker is the browser's to update. */
const UNSERVED = /(^|\/)\.|^(_headers|_redirects|CNAME|sw\.js|offline\.json)$/;

/** Takes every file of a site by its path, and gives them back ready to write. It may be applied again. */
export async function withOffline(site: SiteFiles): Promise<SiteFiles> {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const paths = [...site.keys()].filter((path) => !UNSERVED.test(path)).sort();
  const script = paths.find((path) => /^assets\/offline-.*\.js$/.test(path));
  if (!script || !site.has("sw.js"))
    throw new Error("The site lacks its offline scripts. Build foldlab again.");

  const bare = (path: string): string => decoder.decode(site.get(path)).replace(STAMP, "");
  const files: Manifest["files"] = {};
  for (const path of paths) {
    files[path] = await digest((isPage(path) ? encoder.encode(bare(path)) : site.get(path)) as BufferSource);
  }
  const version = await digest(encoder.encode(JSON.stringify(files)));

  const stamped = new Map(site);
  for (const path of paths.filter(isPage)) {
    const address = "../".repeat(path.split("/").length - 1) + script;
    const tag = `<script type="module" src="${address}" data-version="${version}"></script>`;
    stamped.set(path, encoder.encode(bare(path).replace(/<\/head>|$/, `${tag}$&`)));
    files[path] = version;
  }
  const manifest: Manifest = { format: FORMAT, version, files };
  return stamped.set(MANIFEST, encoder.encode(JSON.stringify(manifest)));
}
