// Points the engine at the files that came with the page, in place of a site's.

import { browserHost } from "../../engine/browser-host";
import { SettingsError } from "../../engine/types";
import type { Contents } from "./contents";

export function useOwnFiles(files: Contents["files"]): void {
  browserHost.findGpu = async () => ({ state: "omitted" });
  browserHost.fetch = async (name, signal) => {
    const address = files[name];
    if (!address) throw leftOut();
    const response = await fetch(address, { signal });
    return response.ok ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))) : response;
  };
}

/** Everything else that a run can ask for is always packed. */
function leftOut(): SettingsError {
  const message =
    "This copy of the lessons holds only as much of MNIST as they use, and these settings need more.";
  const hint = "Use other data or fewer rows, or run these settings on a foldlab site.";
  return new SettingsError([{ code: null, message, hint, span: null, fix: null, fixes: [] }]);
}
