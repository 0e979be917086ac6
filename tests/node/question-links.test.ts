// Links to other lessons in a question's Markdown, which the page renders only once it has an answer.

import { expect, test } from "vitest";
import { linked, withoutDeadLinks } from "../../www/publish/links";

const LESSONS = [
  { name: "1-first", path: "index.html" },
  { name: "my notes", path: "my-notes.html" },
];
const question = (markdown) => `<fold-question data-source="${markdown}\n"></fold-question>`;

test.each([
  ["[a](1-first.md)", "[a](index.html)"],
  ["[a](../course/first.md#top)", "[a](index.html#top)"],
  ["[a](my%20notes.md &quot;Notes&quot;)", "[a](my-notes.html &quot;Notes&quot;)"],
  ["[a](&lt;my notes.md&gt;)", "[a](&lt;my-notes.html&gt;)"],
  ["[a]: 1-first.md", "[a]: index.html"],
  ["[a](other.md) [b](https://example.org/1-first.md) 1-first.md", null],
])("in a site, a link leads to the page if there is one: %s", (written, built) => {
  expect(linked(question(written), LESSONS)).toBe(question(built ?? written));
});

test("in a package, a link that leads nowhere leaves its words", () => {
  const kept = "[b](https://example.org/a.md) ![c](c.png)";
  expect(withoutDeadLinks(question(`- [x] See [this](other.md#top) ${kept}`))).toBe(
    question(`- [x] See this ${kept}`),
  );
});
