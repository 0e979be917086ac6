//! Reads a lesson, as far as that goes without running anything.

use super::budget::SizeBudget;
use super::fences::{FenceKind, LessonBlocks, blanked};
use super::figures::{Figure, claims, figures, without_claims};
use crate::quiz::prose::{parser, sanitized, table_cells, to_text};
use crate::quiz::{Excerpt, Problem, Question, digest, placeholders};
use foldlab::diagnostic::{quoted, thousands};
use foldlab::limits;
use itertools::Itertools;
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

/// Of the lesson format. A lesson that names none is version 1.
const VERSION: &str = "1";

#[derive(Default)]
pub struct Lesson {
    /// Plain text. Empty without a heading.
    pub title: String,
    /// The title that its hand-in codes were first made under.
    pub(crate) first_title: String,
    pub questions: Vec<Question>,
    /// With its front matter blanked.
    pub(super) markdown: String,
    pub(super) blocks: LessonBlocks,
    pub(super) figures: Vec<Figure>,
    /// The figures that are written out inside its questions.
    pub(super) claims: Vec<Figure>,
}

impl Lesson {
    /// Finds every mistake that needs no run.
    pub fn parse(markdown: &str) -> Result<Self, Vec<Problem>> {
        let (lesson, problems) = Self::read(markdown);
        // A warning often explains a mistake.
        if problems.is_empty() { Ok(lesson) } else { Err(in_order([problems, lesson.warnings()].concat())) }
    }

    /// Changes when the questions' ids, order, kinds, options or variants do, and not with a key, feedback or prose.
    pub fn fingerprint(&self) -> u32 {
        let shape = |one: &Question| {
            format!("{} {} {} {}", one.id, one.kind as u8, one.option_order().format(","), one.variants())
        };
        digest(&self.questions.iter().map(shape).join("\n"))
    }

    /// What can be read of a lesson, and the problems with the rest.
    pub fn read(text: &str) -> (Self, Vec<Problem>) {
        Self::read_within_limits(text).unwrap_or_else(|problem| (Self::default(), vec![problem]))
    }

    /// An `Err` is what keeps all of it from being read.
    fn read_within_limits(text: &str) -> Result<(Self, Vec<Problem>), Problem> {
        let too_large = |message: String| Err(Problem::new(1, message + " Cut it into several."));
        if text.len() > limits::LESSON_BYTES {
            let (size, most) = (thousands(text.len()), thousands(limits::LESSON_BYTES));
            return too_large(format!("The lesson is {size} bytes long, and the limit is {most}."));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let front = front_matter(&text);
        if let Some((version, line)) = field(front, "version").filter(|&(version, _)| version != VERSION) {
            let message = format!(
                "This lesson is in version {} of the format, and this foldlab reads version {VERSION}.",
                quoted(version)
            );
            return Err(Problem::new(line, message));
        }
        let markdown = blanked(&text, std::iter::once(&(0..front.len())));
        if table_cells(&markdown) > limits::MARKDOWN_CELLS {
            return too_large(format!(
                "A lesson's tables have at most {} cells.",
                thousands(limits::MARKDOWN_CELLS)
            ));
        }
        let mut blocks = LessonBlocks::new(&markdown);
        if blocks.fences.len().max(placeholders(&markdown).count()) > limits::FENCES {
            let most = thousands(limits::FENCES);
            return too_large(format!("A lesson has at most {most} fences, and as many {{{{...}}}}."));
        }
        let mut problems = std::mem::take(&mut blocks.problems);
        let budget = &mut SizeBudget::default();
        let (questions, claims) = questions(&blocks, budget, &mut problems);
        let (figures, unread): (_, Vec<_>) =
            figures(&markdown, &blocks, budget).into_iter().partition_result();
        problems.extend(unread);
        let names =
            blocks.fences.iter().filter_map(|fence| Some((fence.name.as_ref()?, fence.body.line - 1)));
        let twice = names.duplicates_by(|&(name, _)| name);
        problems.extend(
            twice.map(|(name, line)| Problem::new(line, format!("Another fence already has name={name}."))),
        );
        let title = field(front, "title").map_or_else(|| heading(&markdown), |(title, _)| title.into());
        let first_title = field(front, "first_title").map_or(&title[..], |(title, _)| title).into();
        Ok((Self { title, first_title, questions, markdown, blocks, figures, claims }, problems))
    }
}

pub fn in_order(problems: Vec<Problem>) -> Vec<Problem> {
    problems.into_iter().unique().sorted_by_key(|problem| problem.line).collect()
}

/// With the rules above and below it. Empty where there is none.
fn front_matter(text: &str) -> &str {
    let inside =
        text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---")).map(|(inside, _)| inside);
    let is_field =
        |line: &str| line.split_once(':').is_some_and(|(key, _)| !key.is_empty() && !key.contains(' '));
    inside
        .filter(|inside| inside.lines().next().is_some_and(is_field))
        .map_or("", |inside| &text[..inside.len() + 8])
}

/// Its value and its line.
fn field<'a>(front: &'a str, key: &str) -> Option<(&'a str, usize)> {
    front.lines().zip(1..).find_map(|(text, line)| {
        Some((text.strip_prefix(key)?.strip_prefix(':')?.trim().trim_matches(['"', '\'']), line))
    })
}

fn heading(markdown: &str) -> String {
    let events = parser(markdown)
        .skip_while(|event| !matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })))
        .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    to_text(&sanitized(events))
}

fn questions(
    blocks: &LessonBlocks,
    budget: &mut SizeBudget,
    problems: &mut Vec<Problem>,
) -> (Vec<Question>, Vec<Figure>) {
    let (mut questions, mut figures) = (Vec::new(), Vec::new());
    for fence in &blocks.fences {
        let FenceKind::Quiz { predict } = fence.kind else { continue };
        if questions.len() == limits::QUESTIONS {
            problems.push(Problem::new(
                fence.body.line - 1,
                format!("A lesson has at most {} questions.", limits::QUESTIONS),
            ));
            break;
        }
        let playgrounds = |name: Option<&str>| {
            let found = name.map_or_else(|| blocks.above(fence.body.line), |name| blocks.named(name));
            found.map(|found| found.body.clone())
        };
        let body = Excerpt::new(fence.body.line, without_claims(&fence.body.text));
        let read = Question::read(&body, predict, &playgrounds, &questions);
        match read.and_then(|question| budget.take(question.written_out_bytes()).map(|()| question)) {
            Ok(question) => {
                let settings = question.settings(0).map(|text| Excerpt::new(question.line, text));
                let (read, unread): (Vec<_>, Vec<_>) =
                    claims(&fence.body, settings.as_ref(), blocks, budget).into_iter().partition_result();
                figures.extend(read);
                problems.extend(unread);
                questions.push(question);
            }
            Err(problem) => problems.push(problem),
        }
    }
    (questions, figures)
}
