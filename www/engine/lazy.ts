// Code that is downloaded when it is first needed, and again if that failed.

import { downloadFailed } from "./fault";

/** `load` is a function that does nothing but `import()` a fixed path. `name` is what a message calls it. */
export function lazy<Module>(name: string, load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  const afresh = (): Promise<Module> => {
    // A browser remembers a bad script by its address until the page is reloaded. Only the bundler knows
    // that address, and has written it into `load`.
    const path = /\bimport\(["'`](.+?)["'`]\)/.exec(String(load))?.[1];
    return import(/* @vite-ignore */ `${path}?again=${Date.now()}`);
  };
  return () => {
    loading ??= load()
      .catch(afresh)
      .catch((cause: unknown) => {
        loading = undefined;
        throw downloadFailed(name, cause);
      });
    return loading;
  };
}
