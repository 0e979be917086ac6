//! Cuts any text into tokens, however broken it is, so that completion works on half-typed lines.

use crate::diagnostic::Span;
use winnow::combinator::{alt, opt, repeat};
use winnow::error::EmptyError;
use winnow::token::{any, none_of, one_of, take_till, take_until, take_while};
use winnow::{LocatingSlice, Parser};

type Input<'a> = LocatingSlice<&'a str>;
type Lexed<T> = Result<T, EmptyError>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Name,
    Number,
    Text {
        closed: bool,
    },
    /// Punctuation, or a character that Python has no use for.
    Mark,
    Newline,
    Comment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }
}

const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];
const SINGLE_QUOTES: [char; 4] = ['\'', '‘', '’', '‚'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut input = LocatingSlice::new(text);
    let mut found = Vec::new();
    while let Ok((class, range)) = token.with_span().parse_next(&mut input) {
        let span = Span { start: range.start, end: range.end };
        // Typeset pages print a true minus sign.
        let text = if &text[range.clone()] == "−" { "-" } else { &text[range] };
        found.extend(class.map(|class| Token { class, text, span }));
    }
    found
}

/// `None` is space between tokens.
fn token(input: &mut Input) -> Lexed<Option<Class>> {
    let space = alt((take_while(1.., is_space).void(), ('\\', line_end).void()));
    let visible = alt((
        line_end.value(Class::Newline),
        ('#', take_till(0.., LINE_ENDS)).value(Class::Comment),
        string.map(|closed| Class::Text { closed }),
        number.value(Class::Number),
        take_while(1.., is_word).value(Class::Name),
        alt(("**", "//", "==", any.take())).value(Class::Mark),
    ));
    alt((space.value(None), visible.map(Some))).parse_next(input)
}

fn is_space(letter: char) -> bool {
    let invisible = matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    invisible || letter.is_whitespace() && !LINE_ENDS.contains(&letter)
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn line_end(input: &mut Input) -> Lexed<()> {
    alt(("\r\n", "\n", "\r")).void().parse_next(input)
}

/// Takes trailing letters too, so that `5x` is one bad number.
fn number(input: &mut Input) -> Lexed<()> {
    (opt('.'), one_of('0'..='9')).parse_next(input)?;
    let exponent = (one_of(['e', 'E']), one_of(['+', '-'])).void();
    repeat(0.., alt((exponent, one_of((is_word, '.')).void()))).parse_next(input)
}

/// Tells whether the string is closed.
fn string(input: &mut Input) -> Lexed<bool> {
    opt(one_of(['r', 'u', 'f', 'b', 'R', 'U', 'F', 'B'])).parse_next(input)?;
    let triple = |quotes: &'static str| (quotes, take_until(0.., quotes), quotes).value(true);
    alt((triple("\"\"\""), triple("'''"), one_line_string)).parse_next(input)
}

/// Phones curl one quote or both. Between two straight quotes a curly one is just a letter.
fn one_line_string(input: &mut Input) -> Lexed<bool> {
    let opening = one_of((DOUBLE_QUOTES, SINGLE_QUOTES)).parse_next(input)?;
    let family = if DOUBLE_QUOTES.contains(&opening) { DOUBLE_QUOTES } else { SINGLE_QUOTES };
    let likeliest = if opening.is_ascii() { [opening; 4] } else { family };
    let unclosed = take_till(0.., LINE_ENDS).value(false);
    alt((closed_by(likeliest), closed_by(family), unclosed)).parse_next(input)
}

fn closed_by<'a>(quotes: [char; 4]) -> impl Parser<Input<'a>, bool, EmptyError> {
    let letter = alt((('\\', none_of(LINE_ENDS)).void(), none_of((quotes, LINE_ENDS)).void()));
    (repeat::<_, _, (), _, _>(0.., letter), one_of(quotes)).value(true)
}
