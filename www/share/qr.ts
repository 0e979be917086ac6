// A link as a QR code.

import { html, type TemplateResult } from "lit";
import { encode } from "uqr";

/** Past this, the squares are too small for a phone at the back of a room. */
export const ROOM_BYTES = 600;
/** Past this, they are too small even for a phone held up to the screen. */
const DESK_BYTES = 1200;
/** The blank margin that the standard asks for, in squares. */
const QUIET_ZONE = 4;

export function isScannable(link: string, from: "room" | "desk" = "room"): boolean {
  return new Blob([link]).size <= (from === "room" ? ROOM_BYTES : DESK_BYTES);
}

/** An `<svg class="qr">` as wide as its box, black on white in either theme. Ask `isScannable` first. */
export function qrCode(link: string, label = "QR code of the link"): TemplateResult {
  // A screen has no smudges, so the least error correction gives the largest squares at no cost.
  const { data, size } = encode(link, { ecc: "L", boostEcc: true, border: QUIET_ZONE });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return html`<svg class="qr" role="img" aria-label=${label} viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">
    <rect width=${size} height=${size} fill="#fff" />
    <path d=${squares.join("")} fill="#000" />
  </svg>`;
}
