// A shadow root cannot declare fonts, so on another's page they are added to the document, under names that the
// page's own rules will not ask for. Each is downloaded only once some text needs it.

import mono from "@fontsource/jetbrains-mono/files/jetbrains-mono-latin-400-normal.woff2?url";
import sans from "@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-normal.woff2?url";

const FONTS = [
  { usual: "Source Sans 3", family: "foldlab-sans", url: sans, weight: "200 900" },
  { usual: "JetBrains Mono", family: "foldlab-mono", url: mono, weight: "400" },
];

export function addFonts(): void {
  const declared = new Set<string>();
  document.fonts.forEach(({ family }) => void declared.add(family.replaceAll('"', "")));
  for (const { usual, family, url, weight } of FONTS) {
    if (declared.has(usual) || declared.has(family)) continue;
    document.fonts.add(new FontFace(family, `url("${url}")`, { weight, display: "swap" }));
  }
}
