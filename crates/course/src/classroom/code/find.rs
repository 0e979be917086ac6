//! Finds the codes in any text: a list, a chat log, or a form's export with whatever separator. Whatever was
//! meant as a code and is not one is reported, so that no student is left out unnoticed.

use super::frame::{self, GROUP, MARKER, VERSION};
use super::symbols::{SymbolRun, is_dash, symbols};
use foldlab::diagnostic::{counted, quoted};
use itertools::Itertools;

/// How much of a line is quoted back.
const QUOTED_LETTERS: usize = 160;

pub struct Found {
    /// Counted from 1.
    pub line: usize,
    /// The code, and as much of its line as helps to tell whose it is.
    pub context: String,
    /// The version and the contents, or what is wrong with the code.
    pub code: Result<(u8, Vec<u8>), String>,
}

pub fn find(text: &str) -> impl Iterator<Item = Found> {
    let (mut line, mut line_start, mut before) = (1, 0, ' ');
    // The later groups of a code are not codes themselves.
    let (mut valid_until, mut faulty_until) = (0, 0);
    let mut run = SymbolRun::default();
    text.char_indices().filter_map(move |(at, letter)| {
        let before = std::mem::replace(&mut before, letter);
        if letter == '\r' || letter == '\n' {
            line += usize::from((before, letter) != ('\r', '\n'));
            line_start = at + 1;
        }
        if at < valid_until || !letter.is_ascii_alphanumeric() {
            return None;
        }
        let (rest, starts_word) = (&text[at..], !before.is_alphanumeric());
        if !starts_word && !letter.eq_ignore_ascii_case(&'q') {
            return None;
        }
        run.advance(text, at);
        let head = run.head();
        let code = if let Some((code, end)) = head.starts_with(&MARKER).then(|| run.code()).flatten() {
            valid_until = end;
            Ok(code)
        } else {
            let is_new = at >= faulty_until || !is_dash(before) && is_opening(head);
            if !(starts_word && is_new && is_attempt(rest, &run)) {
                return None;
            }
            let (fault, end) = fault(rest, head);
            faulty_until = at + end;
            Err(fault)
        };
        Some(Found { line, context: context(&text[line_start..], at - line_start), code })
    })
}

fn is_opening(head: &[u8]) -> bool {
    head.starts_with(&MARKER) && matches!(head.get(MARKER.len()), Some(1..=VERSION))
}

/// Whether the text starts as a code does, or would be one but for its marker, or has the shape of one.
fn is_attempt(text: &str, run: &SymbolRun) -> bool {
    let head = run.head();
    let has_marker = text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("QZ"));
    let lacks_only_marker = || match *head {
        [_, _, 1..=VERSION, 0, _] => run.code().is_some(),
        [first, 1..=VERSION, second, ..] => [first, second] == MARKER,
        _ => false,
    };
    let has_shape = || {
        let word = text.chars().take_while(|&letter| letter.is_ascii_alphanumeric() || is_dash(letter));
        let word: String = word.take(5 * (GROUP + 1)).collect();
        let groups = word.split(is_dash).filter(|group| group.len() == GROUP).collect_vec();
        let has = |kind: fn(char) -> bool| groups.iter().any(|group| group.contains(kind));
        groups.len() >= 3 && has(char::is_numeric) && has(char::is_alphabetic)
    };
    has_marker && head.len() > MARKER.len() || lacks_only_marker() || has_shape()
}

/// What is wrong, and where the attempt ends.
fn fault(text: &str, head: &[u8]) -> (String, usize) {
    let length = frame::length(head).filter(|_| head.starts_with(&MARKER));
    let is_part = |letter: char| letter.is_alphanumeric() || letter == ' ' || is_dash(letter);
    let text = &text[..text.floor_char_boundary(frame::MOST_BYTES)];
    let end = text.find(|letter| !is_part(letter)).unwrap_or(text.len());
    let typed = &text[..end];
    let (count, stray) =
        (symbols(typed).count(), typed.chars().find(|letter| !letter.is_ascii() && !is_dash(*letter)));
    let fault = match (length, stray) {
        _ if !head.starts_with(&MARKER) => "Its start is mistyped or cut off: a code begins with QZ.".into(),
        (Some(length), _) if count >= length => {
            "It is mistyped: a character is wrong, or two are swapped.".into()
        }
        (_, Some(stray)) => format!("It is mistyped: no code holds {}.", quoted(&stray.to_string())),
        (Some(length), _) => {
            format!(
                "It is cut off or mistyped: it has {}, and its start says that it should have {length}.",
                counted(count, "character")
            )
        }
        (None, _) => "It is cut off.".into(),
    };
    (fault, end)
}

/// The part of the line around the code that starts `at`.
fn context(line: &str, at: usize) -> String {
    let start =
        line[..at].char_indices().rev().take(QUOTED_LETTERS / 2).last().map_or(at, |(start, _)| start);
    let mut letters = line[start..].chars().take_while(|letter| !matches!(letter, '\r' | '\n'));
    let shown: String = letters.by_ref().take(QUOTED_LETTERS).collect();
    let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
    format!(
        "{}{}{}",
        ellipsis(start > 0),
        shown.trim_matches([' ', '\u{feff}']),
        ellipsis(letters.next().is_some())
    )
}
