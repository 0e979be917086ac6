// Files in and out of the page: dropped, pasted and saved. Never looks inside them.

/** The table on the clipboard, if there is one. Text is left alone where it is being pasted into a field. */
export function pastedTable(event: ClipboardEvent): File | null {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  // A spreadsheet puts a picture of the cells beside their text, which is not the file that is meant.
  const file = [...(event.clipboardData?.files ?? [])].find(({ type }) => !type.startsWith("image/"));
  if (file) return file;
  const isTyping = event
    .composedPath()
    .some(
      (node) => node instanceof HTMLElement && (node.isContentEditable || node.matches("input, textarea")),
    );
  if (isTyping || !text.trim().includes("\n")) return null;
  return new File([text], text.includes("\t") ? "pasted.tsv" : "pasted.csv");
}

export function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

export function save(name: string, contents: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type }));
  link.download = name;
  link.click();
  // The browser may still be asking where to put it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
