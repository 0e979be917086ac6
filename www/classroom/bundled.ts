// The quizzes that come with the site, so a link only needs their name.

const files = import.meta.glob<string>("../quizzes/*.md", { query: "?raw", import: "default", eager: true });

/** Each quiz's Markdown, by name. */
export const BUNDLED = new Map(
  Object.entries(files).map(([path, text]) => [path.replace(/^.*\/|\.md$/g, ""), text]),
);
