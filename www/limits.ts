// Written from src/limits.rs, which says how. Do not edit it.

/** A file, or a workbook's cells as text. */
export const FILE_BYTES = 268_435_456;
/** Characters in a link's payload: half of the longest address that Firefox opens. */
export const LINK_CHARACTERS = 500_000;
/** What a link carries, inflated. */
export const INFLATED_BYTES = 4_000_000;
