//! Finds a lesson's fences, and the other stretches of it that are not prose.

use crate::quiz::prose::parser;
use crate::quiz::{Excerpt, Problem};
use foldlab::diagnostic::{nearest, quoted};
use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Tag};
use std::ops::Range;

/// The attributes that no lesson may set, since they belong to the page.
const RESERVED: [&str; 5] = ["style", "class", "is", "slot", "src"];

pub struct Fence {
    pub kind: FenceKind,
    pub name: Option<String>,
    /// It starts on the line after the opening marks.
    pub body: Excerpt,
    pub range: Range<usize>,
}

#[derive(Debug, PartialEq)]
pub enum FenceKind {
    Playground {
        is_broken: bool,
        attributes: Vec<(String, String)>,
    },
    Hidden,
    Rotation,
    Exercise,
    Steps,
    Quiz {
        predict: bool,
    },
    /// Perhaps what a run printed.
    Output,
    Code,
}

/// Turns offsets into lines, counted from 1.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    pub fn at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }
}

#[derive(Default)]
pub struct LessonBlocks {
    pub fences: Vec<Fence>,
    pub inline_code: Vec<Range<usize>>,
    pub comments: Vec<Range<usize>>,
    pub problems: Vec<Problem>,
}

impl LessonBlocks {
    pub fn new(markdown: &str) -> Self {
        let (mut blocks, lines) = (Self::default(), Lines::new(markdown));
        let mut events = parser(markdown).into_offset_iter();
        while let Some((event, range)) = events.next() {
            match event {
                Event::Code(_) => blocks.inline_code.push(range),
                Event::InlineHtml(_) | Event::Start(Tag::HtmlBlock)
                    if markdown[range.clone()].trim_start().starts_with("<!--") =>
                {
                    blocks.comments.push(range);
                }
                Event::Start(Tag::CodeBlock(block)) => {
                    let text = events.by_ref().map_while(|(event, _)| {
                        if let Event::Text(text) = event { Some(text) } else { None }
                    });
                    let line = lines.at(range.start);
                    let body = Excerpt::new(line + 1, text.map(|text| text.to_string()).collect::<String>());
                    let words =
                        if let CodeBlockKind::Fenced(info) = &block { words(info) } else { Vec::new() };
                    let name = words.iter().find_map(|word| word.strip_prefix("name=")).map(String::from);
                    let kind = kind(&words).unwrap_or_else(|message| {
                        blocks.problems.push(Problem::new(line, message));
                        FenceKind::Code
                    });
                    blocks.fences.push(Fence { kind, name, body, range });
                }
                _ => {}
            }
        }
        blocks
    }

    /// The fences whose settings are meant to run.
    pub fn settings(&self) -> impl DoubleEndedIterator<Item = &Fence> + Clone {
        self.fences.iter().filter(|fence| {
            matches!(
                fence.kind,
                FenceKind::Playground { is_broken: false, .. } | FenceKind::Hidden | FenceKind::Rotation
            )
        })
    }

    pub fn named(&self, name: &str) -> Option<&Fence> {
        self.fences.iter().find(|fence| fence.name.as_deref() == Some(name))
    }

    pub fn above(&self, line: usize) -> Option<&Fence> {
        self.settings().rfind(|fence| fence.body.line <= line)
    }

    pub fn below(&self, line: usize) -> Option<&Fence> {
        self.settings().find(|fence| fence.body.line > line)
    }
}

/// The Markdown with these stretches blanked, so that every offset and line stays where it was.
pub fn blanked<'a>(markdown: &str, ranges: impl Iterator<Item = &'a Range<usize>>) -> String {
    let mut bytes = markdown.as_bytes().to_vec();
    for range in ranges {
        bytes[range.clone()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&bytes).into()
}

/// Cuts at the spaces outside quotes, and drops the quotes.
fn words(info: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = info.split(|letter: char| {
        is_quoted ^= letter == '"';
        letter.is_whitespace() && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}

fn kind(words: &[String]) -> Result<FenceKind, String> {
    let language = words.first().map_or(String::new(), |word| word.to_lowercase());
    let rest =
        words.iter().skip(1).map(String::as_str).filter(|word| !word.starts_with("name=")).collect_vec();
    Ok(match (&language[..], &rest[..]) {
        ("foldlab", ["hidden"]) => FenceKind::Hidden,
        ("foldlab", ["rotation"]) => FenceKind::Rotation,
        ("foldlab", ["exercise"]) => FenceKind::Exercise,
        ("foldlab", words) => FenceKind::Playground {
            is_broken: words.contains(&"broken"),
            attributes: words
                .iter()
                .filter(|&&word| word != "broken")
                .map(|word| attribute(word))
                .try_collect()?,
        },
        ("quiz", []) => FenceKind::Quiz { predict: false },
        ("quiz", ["predict"]) => FenceKind::Quiz { predict: true },
        ("quiz", words) => {
            return Err(format!("A fence is quiz or quiz predict, not quiz {}.", words.join(" ")));
        }
        ("steps", _) => FenceKind::Steps,
        ("" | "text" | "txt" | "output" | "console", _) => FenceKind::Output,
        (other, _) => match nearest(other, ["foldlab", "quiz"])
            .filter(|known| strsim::damerau_levenshtein(other, known) == 1)
        {
            Some(known) => return Err(format!("There is no {other} fence. Did you mean {known}?")),
            None => FenceKind::Code,
        },
    })
}

fn attribute(word: &str) -> Result<(String, String), String> {
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    let is_plain = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    // Event handlers start with "on".
    if !is_plain || name.starts_with("on") || name.starts_with("data-") || RESERVED.contains(&name) {
        return Err(format!("A playground cannot have the attribute {}.", quoted(name)));
    }
    Ok((name.into(), value.into()))
}
