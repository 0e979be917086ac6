// Keeps the reader's file, and the work that goes with it, in this browser. Never reads the file.

import { createStore, delMany, getMany, set, setMany } from "idb-keyval";

/** Raise this when a record's shape changes, and teach `load` to convert the older ones. */
const VERSION = 1;

export interface Picks {
  target?: string;
  groups?: string;
  order_by?: string;
  sheet?: string;
}

export interface KeptFile {
  name: string;
  blob: Blob;
}

export interface Work {
  picks: Picks;
  settings: string;
}

type Versioned<Record> = (Record & { version: number }) | undefined;

const shelf = createStore("foldlab", "files");

// Two records, so that a keystroke does not write the file again.
const fileKey = (place: string): string[] => [place, "file"];
const workKey = (place: string): string[] => [place, "work"];

export async function load(place: string): Promise<(KeptFile & Work) | null> {
  const records = await getMany([fileKey(place), workKey(place)], shelf);
  const [file, work] = records as [Versioned<KeptFile>, Versioned<Work>];
  return file?.version === VERSION && work?.version === VERSION ? { ...file, ...work } : null;
}

export async function keepFile(place: string, file: KeptFile, work: Work): Promise<void> {
  const records: [string[], object][] = [
    [fileKey(place), { version: VERSION, ...file }],
    [workKey(place), { version: VERSION, ...work }],
  ];
  await setMany(records, shelf);
}

export async function keepWork(place: string, work: Work): Promise<void> {
  await set(workKey(place), { version: VERSION, ...work }, shelf);
}

export async function forget(place: string): Promise<void> {
  await delMany([fileKey(place), workKey(place)], shelf);
}
