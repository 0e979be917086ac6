// `./build.sh serve` serves the site before every build is compiled, and bundles it again after each. A page that was
// bundled without a build looks for it in the newest bundle.

import { RUNTIME_LIST, type RuntimeList } from "../publish/runtime-list";
import { hasSite, onSite } from "../share/site";
import { BUILDS, type Build, type BuildFiles } from "./builds";
import { download } from "./download";
import { StillBuilding } from "./fault";

/** Gives full addresses. */
export async function findLateBuild(build: Build): Promise<Required<BuildFiles>> {
  const name = BUILDS[build].title;
  if (!hasSite) throw new StillBuilding(name);
  const list = await download({ name, url: onSite(RUNTIME_LIST).href }, (url, signal) =>
    fetch(url, { signal, cache: "no-store" }),
  );
  const files = (JSON.parse(await list.text()) as RuntimeList).builds[build];
  if (!files?.script) throw new StillBuilding(name);
  return { wasm: onSite(files.wasm).href, size: files.size, script: onSite(files.script).href };
}
