/** Names a box of this page in the browser's storage, by its id or its position. */
export function placeOf(box: string | number): string {
  return `${location.pathname.replace(/index\.html$/, "")}#${box}`;
}
