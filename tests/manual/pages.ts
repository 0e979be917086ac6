// The manual's pages, read as GitHub reads them.

import { readdirSync, readFileSync } from "node:fs";
import { marked } from "marked";

export const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs").map((name) => `docs/${name}`),
].filter((path) => path.endsWith(".md"));

/** Those whose examples run PyTorch. */
export const PYTORCH_PAGES = ["docs/python.md"];

/** In the page's order, those within lists and tables too. */
export function tokensOf(path, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(path, "utf8")), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}
