// Keeps the reader's file, and the settings written for it, in this browser. Never looks inside the file.

import { createStore, delMany, getMany, set, setMany } from "idb-keyval";

/** Raise this when a record's shape changes, and teach `load` to convert the older ones. */
const VERSION = 2;

export interface KeptFile {
  name: string;
  blob: Blob;
}

export interface Work {
  /** Null while the lab shows a text that is not for the file. */
  settings: string | null;
}

type FileRecord = { name: string } & ({ version: 1; blob: Blob } | { version: 2; bytes: ArrayBuffer });
type WorkRecord = Work & { version: number };

const store = createStore("foldlab", "files");

// Two records, so that a keystroke does not write the file again.
const fileKey = (place: string): string[] => [place, "file"];
const workKey = (place: string): string[] => [place, "work"];

export async function load(place: string): Promise<(KeptFile & Work) | null> {
  const records = await getMany([fileKey(place), workKey(place)], store);
  const [file, work] = records as [FileRecord?, WorkRecord?];
  if (!file || !work || Math.max(file.version, work.version) > VERSION) return null;
  const blob = file.version === 1 ? file.blob : new Blob([file.bytes]);
  return { name: file.name, blob, settings: work.settings };
}

export async function keepFile(place: string, { name, blob }: KeptFile, work: Work): Promise<void> {
  // Bytes, because WebKit's private mode refuses to store a Blob.
  const records: [string[], FileRecord | WorkRecord][] = [
    [fileKey(place), { version: VERSION, name, bytes: await blob.arrayBuffer() }],
    [workKey(place), { version: VERSION, ...work }],
  ];
  await setMany(records, store);
}

export async function keepWork(place: string, work: Work): Promise<void> {
  await set(workKey(place), { version: VERSION, ...work }, store);
}

export async function forget(place: string): Promise<void> {
  await delMany([fileKey(place), workKey(place)], store);
}
