// Text from a saved file, whose encoding chardet finds.

const SAMPLE_BYTES = 16_384;

export interface Decoded {
  text: string;
  isUtf8: boolean;
}

export async function decode(bytes: Uint8Array): Promise<Decoded> {
  const { analyse } = await import("chardet");
  // A table has too few words for it to tell one legacy code page from another.
  const encoding =
    analyse(sample(bytes)).find(({ name }) => /^UTF-(8|16)/.test(name))?.name ?? "windows-1252";
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no euro sign.
  return { text: new TextDecoder(encoding).decode(bytes, { stream: true }), isUtf8: encoding === "UTF-8" };
}

/** chardet takes seconds over a large file, so it gets the stretch where the bytes stop being ASCII. */
function sample(bytes: Uint8Array): Uint8Array {
  let ascii = 0;
  while (ascii < bytes.length && (bytes[ascii] as number) < 128) ascii++;
  const start = ascii < bytes.length ? ascii - (ascii % 2) : 0;
  return bytes.subarray(start, start + SAMPLE_BYTES);
}
