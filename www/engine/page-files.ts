// The tables that were published with the lesson on this page. Each is downloaded when settings first read it.

import { download } from "./download";

const downloads = new Map<string, Promise<Blob>>();

export function pageFile(name: string): Promise<Blob> | undefined {
  const lesson = globalThis.document?.querySelector<HTMLElement>("main[data-lesson][data-files]");
  const addresses: Record<string, string> = JSON.parse(lesson?.dataset.files ?? "{}");
  const address = Object.hasOwn(addresses, name) && addresses[name];
  if (!address) return undefined;
  const file = downloads.get(address) ?? download({ name, url: address });
  downloads.set(address, file);
  file.catch(() => downloads.delete(address));
  return file;
}
