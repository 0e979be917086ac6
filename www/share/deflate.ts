// The browser's own zlib, whose checksum tells changed bytes.

/** Deflate packs about 1,000 bytes into one at best, so a slice this long inflates to 1 MB at most. */
const SLICE_BYTES = 1024;

export async function deflate(plain: Blob): Promise<Uint8Array> {
  const packed = plain.stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

/** Gives null as soon as more than `limit` bytes have come out, and leaves the rest packed. */
export async function inflate(
  packed: Uint8Array<ArrayBuffer>,
  limit: number,
): Promise<Uint8Array<ArrayBuffer> | null> {
  let start = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller) {
      if (start >= packed.length) return controller.close();
      controller.enqueue(packed.subarray(start, start + SLICE_BYTES));
      start += SLICE_BYTES;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= limit; ) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(parts).arrayBuffer());
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}
