// Code that is downloaded when it is first needed, and again if that failed.

import { downloadFailed } from "./fault";

/** The default export of `lazy:PATH`. vite.plugins.ts makes it. */
export interface LazyScript {
  load(): Promise<unknown>;
  /** Null where the script has no address that is known here: in a standalone export, or in a user's own bundle. */
  url: string | null;
}

/** `name` is what a message calls it. */
export function lazy<Module>(name: string, { load, url }: LazyScript): () => Promise<Module> {
  let loading: Promise<unknown> | undefined;
  // A browser remembers a bad script by its address until the page is reloaded.
  const retry = url ? () => import(/* @vite-ignore */ `${url}?retry=${Date.now()}`) : load;
  return () => {
    loading ??= load()
      .catch(retry)
      .catch((cause: unknown) => {
        loading = undefined;
        throw downloadFailed(name, cause);
      });
    return loading as Promise<Module>;
  };
}
