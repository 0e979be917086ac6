//! Text becomes tokens, statements and expressions. Knows no setting and no function by name.

mod expression;
mod literal;
mod statement;
mod token;

pub use expression::{Argument, Expr, Form, expression};
pub use statement::{Body, Statement, statements};
pub use token::{Class, Token, tokens};

use crate::diagnostic::Span;

/// From the start of `first` to the end of `last`.
pub fn across(first: Span, last: Span) -> Span {
    Span { start: first.start, end: last.end }
}

/// The empty span at `offset`, where an edit inserts.
pub fn point(offset: usize) -> Span {
    Span { start: offset, end: offset }
}

/// The offset at which the line holding `offset` starts.
pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(['\n', '\r']).map_or(0, |at| at + 1)
}

/// The offset at which the line after the one holding `offset` starts.
pub fn next_line(text: &str, offset: usize) -> usize {
    let end = text[offset..].find(['\n', '\r']).map_or(text.len(), |at| offset + at);
    text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 })
}

/// `text` cut to fit in a message.
pub fn brief(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.into(),
    }
}
