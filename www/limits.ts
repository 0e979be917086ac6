// Written from src/limits.rs, which says how. Do not edit it.

/** A file, or a workbook's cells as text. */
export const FILE_BYTES = 268_435_456;
/** Rows. */
export const ROWS = 2_000_000;
/** A workbook, unpacked. */
export const WORKBOOK_BYTES = 524_288_000;
/** A workbook's cells, counting the empty ones up to each sheet's last filled row and column. */
export const WORKBOOK_CELLS = 50_000_000;
/** Characters in a link's payload: half of the longest address that Firefox opens. */
export const LINK_CHARACTERS = 500_000;
/** What a link carries, inflated. */
export const INFLATED_BYTES = 4_000_000;
