//! Rewrites the text for fixes and sliders, leaving the reader's comments and layout as they are.

use super::eval::Program;
use super::syntax::{Statement, line_start, point, statements, tokens};
use super::table::{Role, SETTINGS};
use super::usage::{last_assignment, unread};
use crate::diagnostic::{Edit, Fix, Span};
use crate::split::Splitter;
use std::collections::{BTreeMap, BTreeSet};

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
    let text = if is_written { text.into() } else { set(text, [("cv", &default_cv.to_string()[..])]) };
    rewrite(&text).unwrap_or(text)
}

/// The text with each of the assignments in `lines` in place of its own. Variables left unused go too.
#[cfg(feature = "course")]
pub fn overlay(text: &str, lines: &str) -> String {
    let part = |span: Span| &lines[span.start..span.end];
    let lines = statements(lines);
    let assignments = lines.iter().filter_map(|line| Some((line.name()?, part(line.value_span()))));
    let mut result = set(text, assignments);
    for other in lines.iter().filter(|line| line.name().is_none()) {
        result.extend(["\n", part(other.span()), "\n"]);
    }
    without_orphans(text, &result)
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let spans = edits.iter().filter_map(|edit| match edit {
        Edit::Replace(span, source) => Some((*span, source.as_str())),
        _ => None,
    });
    let result = edits.iter().fold(replaced(text, spans.collect()), |text, edit| match edit {
        Edit::Replace(..) => text,
        Edit::Set(name, source) => set(&text, [(*name, &source[..])]),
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

/// Gives each name its source text, in one pass however many there are. Of two for one name, the later counts.
fn set<'a>(text: &'a str, assignments: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let statements = statements(text);
    // Each name's last assignment, and where the line after it starts.
    let (mut written, mut after, mut line_end) = (BTreeMap::new(), BTreeMap::new(), 0);
    for (name, statement) in statements.iter().filter_map(|statement| Some((statement.name()?, statement))) {
        if statement.span().end >= line_end {
            line_end = next_line(text, statement.span().end);
        }
        written.insert(name, statement.value_span());
        after.insert(name, line_end);
    }
    let first = statements.iter().find(|statement| statement.name().is_some());
    let top = first.map_or(text.len(), |statement| line_start(text, statement.span().start));
    let indent = &text[top..text.len() - text[top..].trim_start().len()];
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };

    let (mut values, mut added) = (BTreeMap::new(), BTreeMap::<usize, String>::new());
    for (name, source) in assignments {
        if let Some(&span) = written.get(name) {
            values.insert(name, (span, format!("{}{source}", if span.start == span.end { " " } else { "" })));
            continue;
        }
        // A new line follows the variables that it reads, and a setting follows those that usually come before it.
        let earlier = &SETTINGS[..SETTINGS.iter().position(|setting| setting.name == name).unwrap_or(0)];
        let read = tokens(source);
        let needed = earlier.iter().map(|setting| setting.name).chain(read.iter().map(|token| token.text));
        let at = needed.chain([name]).filter_map(|name| after.get(name).copied()).max().unwrap_or(top);
        after.insert(name, at);
        let opening = || if at == 0 || text[..at].ends_with(['\n', '\r']) { "" } else { newline }.into();
        added.entry(at).or_insert_with(opening).extend([indent, name, " = ", source, newline]);
    }
    let values = values.values().map(|(span, source)| (*span, &source[..]));
    replaced(text, values.chain(added.iter().map(|(&at, lines)| (point(at), &lines[..]))).collect())
}
