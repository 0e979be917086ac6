//! Groups tokens into statements, so that a mistake in one leaves the others readable.

use super::{Class, Expr, Token, across, expression, tokens};
use crate::diagnostic::{Result, Span};

#[derive(Debug)]
pub struct Statement<'a> {
    /// Without comments and line ends. Never empty.
    pub tokens: Vec<Token<'a>>,
    pub body: Body<'a>,
}

#[derive(Debug)]
pub enum Body<'a> {
    Assignment(Result<Expr<'a>>),
    /// An import, a docstring or a notebook's `%magic`.
    Ignored,
    /// Any other Python.
    Other,
}

impl<'a> Statement<'a> {
    fn new(tokens: Vec<Token<'a>>) -> Self {
        let body = match &tokens[..] {
            [name, equals, value @ ..] if name.class == Class::Name && equals.text == "=" => {
                Body::Assignment(expression(*equals, value))
            }
            [first, ..] if matches!(first.text, "import" | "from" | "%" | "!") => Body::Ignored,
            [only] if only.class == (Class::Text { closed: true }) => Body::Ignored,
            _ => Body::Other,
        };
        Self { tokens, body }
    }

    pub fn span(&self) -> Span {
        across(self.tokens[0].span, self.tokens[self.tokens.len() - 1].span)
    }

    /// The name that it assigns to.
    pub fn name(&self) -> Option<&'a str> {
        matches!(self.body, Body::Assignment(_)).then(|| self.tokens[0].text)
    }

    /// What follows the `=` of an assignment, readable or not.
    pub fn value_span(&self) -> Span {
        let end = self.span().end;
        Span { start: self.tokens.get(2).map_or(end, |first| first.span.start), end }
    }
}

pub fn statements(text: &str) -> Vec<Statement<'_>> {
    let mut tokens = tokens(text);
    tokens.retain(|token| token.class != Class::Comment);
    let closers = closers(&tokens);
    let mut found = Vec::new();
    let mut start = 0;
    while start < tokens.len() {
        let end = end_of_statement(&tokens, &closers, start);
        let own: Vec<Token> =
            tokens[start..end].iter().filter(|token| token.class != Class::Newline).copied().collect();
        if !own.is_empty() {
            found.push(Statement::new(own));
        }
        start = end + 1;
    }
    found
}

/// For each opening bracket, the index of the bracket that closes it.
fn closers(tokens: &[Token]) -> Vec<Option<usize>> {
    let mut closers = vec![None; tokens.len()];
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.opens() {
            open.push(index);
        } else if let Some(opening) = open.pop_if(|_| token.closes()) {
            closers[opening] = Some(index);
        }
    }
    closers
}

/// A statement ends with its line, outside brackets. After a bracket that is never closed it runs
/// up to the next line that looks like an assignment.
fn end_of_statement(tokens: &[Token], closers: &[Option<usize>], start: usize) -> usize {
    let mut unclosed = false;
    let mut index = start;
    while let Some(token) = tokens.get(index) {
        let ends_line = token.class == Class::Newline || token.text == ";";
        if ends_line && (!unclosed || starts_statement(tokens, index)) {
            break;
        }
        unclosed |= token.opens() && closers[index].is_none();
        index = closers[index].unwrap_or(index) + 1;
    }
    index
}

/// `name = value` is an assignment, and `name=value` after a comma or a bracket is an argument.
fn starts_statement(tokens: &[Token], line_end: usize) -> bool {
    let before = &tokens[line_end - 1];
    let continues = before.text == "," || before.opens();
    matches!(&tokens[line_end + 1..], [name, equals, ..]
        if name.class == Class::Name && equals.text == "=" && (!continues || name.span.end < equals.span.start))
}
