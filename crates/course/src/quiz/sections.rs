//! Cuts a `quiz` fence into its parts. Knows nothing of what they mean.

use super::problem::Excerpt;
use itertools::Itertools;

pub const WORDS: [&str; 9] =
    ["answer", "tolerance", "goal", "settings", "vary", "explain", "solution", "points", "id"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SectionKind<'a> {
    Text,
    /// With what stands in its brackets.
    Option(&'a str),
    /// One of `WORDS`.
    Line(&'static str),
}

pub struct Section<'a> {
    pub kind: SectionKind<'a>,
    pub line: usize,
    pub indent: usize,
    /// What follows the brackets or the colon.
    pub head: &'a str,
    /// The lines that belong under it, as they were written.
    below: Vec<&'a str>,
}

impl Section<'_> {
    /// The lines under the head, each with its number.
    pub fn lines(&self) -> impl Iterator<Item = (&str, usize)> {
        self.below.iter().copied().zip(self.line + 1..)
    }

    /// The lines under the head, less their common indent.
    pub fn body(&self) -> Excerpt {
        let first = self.below.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
        let common = self.below.iter().filter(|line| !line.trim().is_empty()).map(|line| indent(line)).min();
        let text =
            self.below[first..].iter().map(|line| line.get(common.unwrap_or(0)..).unwrap_or("")).join("\n");
        Excerpt::new(self.line + 1 + first, text.trim_end())
    }

    pub fn whole(&self) -> Excerpt {
        match self.head {
            "" => self.body(),
            head => {
                let gap = self.body().line - self.line;
                Excerpt::new(self.line, format!("{head}{}{}", "\n".repeat(gap), self.body().text).trim_end())
            }
        }
    }

    /// The body, less the marks that make it a quote or a sub-item.
    pub fn feedback(&self) -> Excerpt {
        let Excerpt { line, text } = self.body();
        let is_marked = |text: &str| text.starts_with('>') || after_bullet(text).is_some();
        if !is_marked(&text) {
            return Excerpt { line, text };
        }
        let mut lines = text
            .lines()
            .map(|line| line.strip_prefix('>').or_else(|| after_bullet(line)).unwrap_or(line).trim());
        Excerpt::new(line, lines.join("\n"))
    }
}

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

pub fn after_bullet(line: &str) -> Option<&str> {
    let after_digits = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let marks: &[char] = if after_digits.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
    after_digits.strip_prefix(marks)?.strip_prefix([' ', '\t'])
}

fn option(line: &str) -> Option<(SectionKind<'_>, &str)> {
    let (tick, label) = after_bullet(line.trim_start())?.trim_start().strip_prefix('[')?.split_once(']')?;
    let is_tick = matches!(tick.trim(), "" | "x" | "X") || tick.starts_with("if ");
    (is_tick && !label.starts_with('(')).then(|| (SectionKind::Option(tick.trim()), label.trim()))
}

fn keyword(line: &str) -> Option<(SectionKind<'_>, &str)> {
    let (word, rest) = line.split_once(':')?;
    let word = WORDS.into_iter().find(|known| known.eq_ignore_ascii_case(word))?;
    Some((SectionKind::Line(word), rest.trim()))
}

/// The marks that open or close a fence, and the words after them.
pub fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| "`~".contains(*mark))?;
    let (marks, words) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (marks.len() >= 3 && !words.contains('`')).then(|| (marks, words.trim()))
}

pub fn sections(body: &Excerpt) -> Vec<Section<'_>> {
    let text_from = |line: usize| Section {
        kind: SectionKind::Text,
        line: line - 1,
        indent: 0,
        head: "",
        below: Vec::new(),
    };
    let mut sections = Vec::new();
    let mut current = text_from(body.line);
    // The marks of the inner fence that is open, and whether it holds the settings.
    let mut inner: Option<(&str, bool)> = None;
    let mut option_indent = None;
    for (text, line) in body.text.lines().zip(body.line..) {
        if let Some((opening, holds_settings)) = inner {
            inner.take_if(|_| {
                fence(text).is_some_and(|(marks, words)| marks.starts_with(opening) && words.is_empty())
            });
            if inner.is_none() && holds_settings {
                sections.push(std::mem::replace(&mut current, text_from(line + 1)));
            } else {
                current.below.push(text);
            }
            continue;
        }
        if indent(text) > 0
            && matches!(current.kind, SectionKind::Line("settings" | "solution"))
            && current.head.is_empty()
        {
            current.below.push(text);
            continue;
        }
        inner = fence(text).map(|(marks, words)| (marks, words == "foldlab"));
        let as_option =
            option(text).filter(|_| indent(text) <= *option_indent.get_or_insert(indent(text)) + 1);
        let as_settings = matches!(inner, Some((_, true))).then_some((SectionKind::Line("settings"), ""));
        if let Some((kind, head)) = as_option.or_else(|| keyword(text)).or(as_settings) {
            sections.push(std::mem::replace(
                &mut current,
                Section { kind, line, indent: indent(text), head, below: Vec::new() },
            ));
            continue;
        }
        let is_indented = indent(text) > 0 || text.is_empty();
        let belongs = match current.kind {
            SectionKind::Text => true,
            SectionKind::Option(_) => {
                is_indented
                    || text.starts_with('>')
                    || current.below.last().is_none_or(|last| !last.trim().is_empty())
            }
            SectionKind::Line(word) => {
                is_indented && matches!(word, "settings" | "solution" | "explain" | "goal" | "answer")
            }
        };
        if !belongs {
            sections.push(std::mem::replace(&mut current, text_from(line)));
        }
        current.below.push(text);
    }
    sections.push(current);
    sections.retain(|section| section.kind != SectionKind::Text || !section.body().is_blank());
    sections
}
