//! What a number or a string stands for, by Python's rules.

use super::{Class, Token, brief};
use crate::diagnostic::{Diagnostic, Result};
use std::str::Chars;

/// The digits of a number, without the underscores that may stand between them.
pub fn digits(token: &Token) -> Result<String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut underscores = token.text.match_indices('_').map(|(at, _)| token.text.split_at(at));
    let tidy =
        underscores.all(|(before, after)| before.ends_with(is_digit) && after[1..].starts_with(is_digit));
    let digits = token.text.replace('_', "");
    let padded =
        digits.starts_with('0') && digits.chars().all(is_digit) && !digits.trim_matches('0').is_empty();
    if !tidy || padded || digits.parse::<f64>().is_err() {
        return Err(Diagnostic::new(format!("`{}` is not a number.", brief(token.text)))
            .hint("Write numbers like 40, 0.05, 1e-3 or 60_000, with a point for decimals.")
            .at(token.span));
    }
    Ok(digits)
}

pub fn string(token: &Token) -> Result<String> {
    if token.class != (Class::Text { closed: true }) {
        return Err(Diagnostic::new(format!("The text {} has no closing quote.", brief(token.text)))
            .hint("End it with the same quote that it starts with, on the same line.")
            .at(token.span));
    }
    let quoted = token.text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let prefix = token.text[..token.text.len() - quoted.len()].to_ascii_lowercase();
    let triple = quoted.len() >= 6 && (quoted.starts_with("\"\"\"") || quoted.starts_with("'''"));
    let mut letters = quoted.chars();
    for _ in 0..if triple { 3 } else { 1 } {
        letters.next();
        letters.next_back();
    }
    match prefix.as_str() {
        "r" => Ok(letters.as_str().into()),
        "" | "u" => unescaped(letters).ok_or_else(|| {
            Diagnostic::new(format!(
                "The text {} has a backslash code that cannot be read.",
                brief(token.text)
            ))
            .hint("Write \\\\ for a backslash, and a letter such as é as itself or as \\u00e9.")
            .at(token.span)
        }),
        _ => Err(Diagnostic::new(format!(
            "The settings have no {prefix}-strings, such as {}.",
            brief(token.text)
        ))
        .hint("Write the text out between plain quotes.")
        .at(token.span)),
    }
}

fn unescaped(mut letters: Chars) -> Option<String> {
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        if letter != '\\' {
            text.push(letter);
            continue;
        }
        let rest = letters.as_str();
        let octal_digits = rest.bytes().take(3).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
        if octal_digits > 0 {
            text.push(coded(&mut letters, octal_digits, 8)?);
            continue;
        }
        match letters.next()? {
            '\n' => {}
            'N' => return None,
            'x' => text.push(coded(&mut letters, 2, 16)?),
            'u' => text.push(coded(&mut letters, 4, 16)?),
            'U' => text.push(coded(&mut letters, 8, 16)?),
            same @ ('\\' | '\'' | '"') => text.push(same),
            other => match "abtnvfr".find(other) {
                // These seven are the control characters 7 to 13, in order.
                Some(index) => text.push(char::from(7 + index as u8)),
                None => text.extend(['\\', other]),
            },
        }
    }
    Some(text)
}

fn coded(letters: &mut Chars, digits: usize, radix: u32) -> Option<char> {
    char::from_u32((0..digits).try_fold(0, |code, _| Some(code * radix + letters.next()?.to_digit(radix)?))?)
}
