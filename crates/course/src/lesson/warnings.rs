//! Fences that are not closed, and questions that have none. Markdown reads both without complaint.

use super::fences::{Fence, FenceKind, blanked};
use super::read::{Lesson, in_order};
use crate::quiz::{Excerpt, Problem, fence, outside_questions};
use itertools::chain;

impl Lesson {
    /// What would show a key or drop some of a question, though the lesson can be read.
    pub fn warnings(&self) -> Vec<Problem> {
        let (markdown, blocks) = (&self.markdown, &self.blocks);
        // What follows an open fence is all misread, so nothing more can be said of it.
        if let Some(open) = blocks.fences.iter().find_map(|fence| unclosed(fence, markdown)) {
            return vec![open];
        }
        let fences = blocks.fences.iter().map(|fence| &fence.range);
        let prose = Excerpt::new(1, blanked(markdown, chain!(fences, &blocks.comments, &blocks.inline_code)));
        let is_misnamed = |code: &&Fence| {
            let language =
                markdown[code.range.clone()].lines().next().and_then(fence).map(|(_, words)| words);
            matches!(code.kind, FenceKind::Output | FenceKind::Code)
                && !matches!(language, Some("markdown" | "md" | "yaml" | "python"))
                && !code.body.text.lines().any(|line| fence(line).is_some())
        };
        let unfenced = chain!([&prose], blocks.fences.iter().filter(is_misnamed).map(|code| &code.body));
        let in_questions = self.questions.iter().flat_map(|question| question.warnings.clone());
        in_order(chain!(unfenced.flat_map(outside_questions), in_questions).collect())
    }
}

fn unclosed(Fence { body, range, .. }: &Fence, markdown: &str) -> Option<Problem> {
    let mut lines = markdown[range.clone()].lines();
    let (marks, words) = fence(lines.next()?)?;
    let opens_another = |line: &str| fence(line).is_some_and(|(inner, _)| inner.starts_with(marks));
    let message = match body.text.lines().position(opens_another) {
        Some(_) if words.is_empty() => {
            format!("These marks open a fence that is not closed. Is a {marks}quiz line missing above them?")
        }
        Some(at) => format!("This fence is not closed before line {}. End it with {marks}.", body.line + at),
        None if lines.count() > body.text.lines().count() => return None,
        None => format!("This fence is never closed. End it with {marks}."),
    };
    Some(Problem::new(body.line - 1, message))
}
