/** Text as it was meant, without the indent and blank edges that it has inside a page's markup. */
export function dedent(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indents = lines.filter((line) => line.trim()).map((line) => line.search(/\S/));
  if (indents.length === 0) return "";
  const common = indents.reduce((least, indent) => Math.min(least, indent));
  return `${lines.map((line) => line.slice(common)).join("\n")}\n`;
}
