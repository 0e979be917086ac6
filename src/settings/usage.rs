//! Which variables the text reads. It looks at tokens, so a line with a mistake in it still counts.

use super::syntax::{Class, Statement, Token};
use super::table;
use std::collections::BTreeSet;

/// The variables that a statement reads.
pub fn mentions<'s, 'a>(statement: &'s Statement<'a>) -> impl Iterator<Item = &'s Token<'a>> {
    let tokens = &statement.tokens;
    let text = move |index: usize| tokens.get(index).map_or("", |token| token.text);
    tokens.iter().enumerate().filter_map(move |(index, token)| {
        // `net.parameters()` does not make `net` the model, so it is no use of it.
        let is_module = table::is_module(token.text) && text(index + 2) != "to";
        let is_prefix = text(index + 1) == "." && (is_module || text(index + 2) == "parameters");
        let is_label = matches!(text(index + 1), "=" | "(") || index > 0 && text(index - 1) == ".";
        let is_constant = matches!(token.text, "True" | "False" | "None");
        (token.class == Class::Name && !is_prefix && !is_label && !is_constant).then_some(token)
    })
}

/// The assignments whose value would be silently lost: a variable's last, where nothing reads it.
/// Those that `is_removed` accepts are taken as deleted, which may leave others unread in their turn.
pub fn unread<'s, 'a>(
    statements: &'s [Statement<'a>],
    is_removed: &dyn Fn(&str) -> bool,
) -> Vec<&'s Statement<'a>> {
    let mut read_later = BTreeSet::new();
    let mut found = Vec::new();
    for statement in statements.iter().rev() {
        let Some(name) = statement.name() else { continue };
        if table::setting(name).is_none() && !read_later.contains(name) {
            found.push(statement);
            if is_removed(name) {
                continue;
            }
        }
        read_later.insert(name);
        read_later.extend(mentions(statement).map(|token| token.text));
    }
    found.reverse();
    found
}

/// The assignment that decides what `name` holds.
pub fn last_assignment<'s, 'a>(statements: &'s [Statement<'a>], name: &str) -> Option<&'s Statement<'a>> {
    statements.iter().rfind(|statement| statement.name() == Some(name))
}
