//! Rewrites the text for fixes and sliders, leaving the reader's comments and layout as they are.

use super::eval::Program;
use super::syntax::{Statement, line_start, point, statements, tokens};
use super::table::{Role, SETTINGS};
use super::usage::{last_assignment, unread};
use crate::diagnostic::{Edit, Fix, Span};
use crate::split::Splitter;
use std::collections::BTreeSet;

/// The text after a fix. Spans are those of `text`. Variables that the fix leaves unused go too.
pub fn apply(text: &str, fix: &Fix) -> String {
    edited(text, &fix.edits)
}

/// The text with `k` folds. `default_cv` is the splitter in force when the text names none.
pub fn with_folds(text: &str, k: usize, default_cv: &Splitter) -> String {
    let rewrite = |text: &str| {
        let statements = statements(text);
        let cv = Program::new(&statements).value("cv")?;
        let call = cv.call(Role::Splitter)?;
        let n_splits = call.arguments.iter().find(|bound| bound.slot.name == "n_splits")?;
        let edit = match n_splits.value.span {
            Some(literal) => Edit::Replace(literal, k.to_string()),
            None => call.giving("n_splits", &k.to_string()),
        };
        Some(edited(text, &[edit]))
    };
    let statements = statements(text);
    let is_written = last_assignment(&statements, "cv")
        .is_some_and(|cv| !matches!(cv.tokens[..], [_, _, value] if value.text == "None"));
    let text = if is_written { text.into() } else { set(text, "cv", &default_cv.to_string()) };
    rewrite(&text).unwrap_or(text)
}

/// The text with each of the assignments in `lines` in place of its own. Variables left unused go too.
#[cfg(feature = "course")]
pub fn overlay(text: &str, lines: &str) -> String {
    let part = |span: Span| &lines[span.start..span.end];
    let result = statements(lines).iter().fold(text.to_owned(), |text, line| match line.name() {
        Some(name) => set(&text, name, part(line.value_span())),
        None => format!("{text}\n{}\n", part(line.span())),
    });
    without_orphans(text, &result)
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let spans = edits.iter().filter_map(|edit| match edit {
        Edit::Replace(span, source) => Some((*span, source.as_str())),
        _ => None,
    });
    let result = edits.iter().fold(replaced(text, spans.collect()), |text, edit| match edit {
        Edit::Replace(..) => text,
        Edit::Set(name, source) => set(&text, name, source),
        Edit::Unset(name) => {
            without(&text, statements(&text).iter().filter(|line| line.name() == Some(name)))
        }
    });
    without_orphans(text, &result)
}

/// `result`, less the variables that `text` read and it does not.
fn without_orphans(text: &str, result: &str) -> String {
    let before = statements(text);
    let mut were_used: BTreeSet<&str> = before.iter().filter_map(Statement::name).collect();
    for unused in unread(&before, &|_| false) {
        were_used.remove(unused.tokens[0].text);
    }
    let after = statements(result);
    let orphans = unread(&after, &|name| were_used.contains(name));
    without(result, orphans.into_iter().filter(|orphan| were_used.contains(orphan.tokens[0].text)))
}

/// Skips a span that overlaps an earlier one or does not lie in the text.
fn replaced(text: &str, mut changes: Vec<(Span, &str)>) -> String {
    changes.sort_by_key(|(span, _)| span.start);
    let (mut result, mut done) = (String::new(), 0);
    for (span, source) in changes {
        if let (Some(kept), Some(_)) = (text.get(done..span.start), text.get(span.start..span.end)) {
            result.extend([kept, source]);
            done = span.end;
        }
    }
    result + &text[done..]
}

pub fn without<'s, 'a: 's>(text: &str, statements: impl Iterator<Item = &'s Statement<'a>>) -> String {
    replaced(text, statements.map(|statement| (extent(text, statement), "")).collect())
}

/// What goes when a statement is deleted: its lines with their comment, unless it shares them.
pub fn extent(text: &str, statement: &Statement) -> Span {
    let span = statement.span();
    let after = text[span.end..].trim_start_matches([' ', '\t']);
    if let Some(next) = after.strip_prefix(';') {
        return Span { end: text.len() - next.trim_start_matches(' ').len(), ..span };
    }
    let before = text[..span.start]
        .trim_end_matches(|letter: char| letter.is_whitespace() && !"\r\n".contains(letter));
    if before.ends_with(';') { span } else { Span { start: before.len(), end: next_line(text, span.end) } }
}

fn next_line(text: &str, offset: usize) -> usize {
    let end = text[offset..].find(['\n', '\r']).map_or(text.len(), |at| offset + at);
    text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 })
}

fn set(text: &str, name: &str, source: &str) -> String {
    let statements = statements(text);
    if let Some(statement) = last_assignment(&statements, name) {
        let span = statement.value_span();
        let space = if span.start == span.end { " " } else { "" };
        return replaced(text, vec![(span, &format!("{space}{source}"))]);
    }
    // The new line follows the settings that usually come before it and the variables that it reads.
    let earlier = SETTINGS.iter().map(|setting| setting.name).take_while(|&setting| setting != name);
    let needed: Vec<&str> = earlier.chain(tokens(source).iter().map(|token| token.text)).collect();
    let above =
        statements.iter().rfind(|statement| statement.name().is_some_and(|name| needed.contains(&name)));
    let neighbour = above.or_else(|| statements.iter().find(|statement| statement.name().is_some()));
    let start = neighbour.map(|statement| line_start(text, statement.span().start));
    let indent = start.map_or("", |start| {
        let line = &text[start..];
        &line[..line.len() - line.trim_start().len()]
    });
    let at = above.map(|statement| next_line(text, statement.span().end)).or(start).unwrap_or(text.len());
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let opening = if line_start(text, at) == at { "" } else { newline };
    replaced(text, vec![(point(at), &format!("{opening}{indent}{name} = {source}{newline}"))])
}
