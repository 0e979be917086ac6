//! Lines that were meant as part of a question, and would be read as something else: shown with the question,
//! key and all, or dropped. The question can still be asked, so one that was handed out with a warning still opens.

use super::problem::{Excerpt, Problem};
use super::sections::{Section, SectionKind, WORDS, after_bullet, fence, indent};
use foldlab::diagnostic::quoted;
use itertools::Itertools;

/// What other quiz formats call these lines.
const SYNONYMS: [(&str, &[&str]); 5] = [
    ("explain", &["explanation", "feedback", "reason", "rationale", "because", "why"]),
    ("answer", &["ans", "key", "correct", "correct answer", "right answer"]),
    ("points", &["pts", "mark", "marks", "weight", "worth"]),
    ("tolerance", &["tol", "margin"]),
    ("vary", &["var", "variable", "variables"]),
];

pub(super) fn in_question(sections: &[Section]) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for section in sections.iter().filter(|section| !matches!(section.kind, SectionKind::Line("settings"))) {
        let is_code = section.kind == SectionKind::Line("solution");
        for (text, line) in outside_fences(section.lines()).filter(|_| !is_code) {
            let lacks_brackets = matches!(section.kind, SectionKind::Option(_))
                && section.indent == 0
                && after_bullet(text).is_some();
            let warning = if looks_like_option(text) || lacks_brackets {
                Some(
                    "This is not read as an option. Write - [ ] or - [x], in line with the other options."
                        .into(),
                )
            } else {
                unknown_line(text)
            };
            warnings.extend(warning.map(|message| Problem::new(line, message)));
        }
    }
    warnings.extend(text_after_key(sections));
    warnings.extend(unused_lines(sections));
    warnings.into_iter().unique_by(|warning| warning.line).collect()
}

/// Each stretch of a lesson's prose or code that is written as a question is.
pub fn outside_questions(excerpt: &Excerpt) -> Vec<Problem> {
    let is_part = |text: &str| {
        let is_number = |rest: &str| rest.trim().starts_with(|first: char| first.is_ascii_digit());
        let line = text.trim_start().split_once(':');
        looks_like_option(text)
            || line.is_some_and(|(word, rest)| {
                WORDS.contains(&word) && word != "id" || word == "Answer" && is_number(rest)
            })
    };
    let message = "This belongs to a question, but stands outside a quiz fence, where students would read it. \
                   Put ```quiz above the question and ``` below it.";
    let lines = excerpt.text.lines().zip(excerpt.line..).filter(|(text, _)| is_part(text));
    let lines = lines.map(|(_, line)| line).collect_vec();
    // One question's lines are close together, and get one message.
    let first = lines.iter().enumerate().filter(|&(at, line)| at == 0 || line - lines[at - 1] > 2);
    first.map(|(_, &line)| Problem::new(line, message)).collect()
}

fn outside_fences<'a>(
    lines: impl Iterator<Item = (&'a str, usize)>,
) -> impl Iterator<Item = (&'a str, usize)> {
    let mut is_inside = false;
    lines.filter(move |(text, _)| {
        is_inside ^= fence(text).is_some();
        !is_inside
    })
}

/// A tick box, after any bullet or none: `-[ ] c`, `[x] c`, `a) [v] c`, `- (x) c`.
fn looks_like_option(text: &str) -> bool {
    let Some((bullet, rest)) = text.split_once(['[', '(']) else { return false };
    let Some((tick, label)) = rest.split_once([']', ')']) else { return false };
    let is_round = text[bullet.len()..].starts_with('(');
    let (bullet, tick) = (bullet.trim(), tick.trim().to_lowercase());
    let is_bullet = match bullet.strip_suffix(['.', ')']) {
        Some(counter) => counter.chars().count() == 1 || counter.parse::<u8>().is_ok(),
        None => {
            bullet.chars().count() <= 1
                && !bullet.contains(|mark: char| mark.is_alphanumeric() || "`!\\".contains(mark))
        }
    };
    let is_tick = match &tick[..] {
        "" | "x" => true,
        _ if is_round => false,
        tick => {
            tick.starts_with("if ")
                || tick.chars().count() <= 2 && !tick.contains(|mark: char| mark.is_ascii_digit())
        }
    };
    is_bullet && is_tick && !label.starts_with(['(', '[', ':']) && !label.trim().is_empty()
}

/// What is wrong with a line of text that is written as `word: value`.
fn unknown_line(text: &str) -> Option<String> {
    let (written, value) = text.split_once([':', '=', '：'])?;
    let has_colon = !text[written.len()..].starts_with('=');
    let bare = written.trim_matches(|mark: char| mark.is_whitespace() || "*_-#".contains(mark));
    let word = bare.to_lowercase();
    let is_near = |known: &&str| strsim::damerau_levenshtein(&word, known) <= known.len() / 4;
    let synonym = || SYNONYMS.iter().find(|(_, others)| others.iter().any(is_near)).map(|&(known, _)| known);
    // Indented text is feedback, which may well begin with "Correct:".
    let is_flush = indent(text) == 0;
    let meant = match WORDS.into_iter().find(is_near) {
        Some(known) if is_flush || bare == known => Some(known),
        _ => synonym().filter(|_| is_flush && has_colon),
    };
    let is_keyword = is_flush
        && has_colon
        && !written.is_empty()
        && written.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
        && !value.starts_with("//");
    let written = quoted(text[..text.len() - value.len()].trim());
    match meant {
        Some(known) => Some(format!(
            "{written} is read as text, which students would see. Did you mean {known}: at the start of the line?"
        )),
        None => is_keyword.then(|| {
            format!(
                "A question has no {written} line. Its lines are {}. If this is text, start it with a capital.",
                WORDS.iter().map(|word| format!("{word}:")).join(" ")
            )
        }),
    }
}

/// Without options above it, all free text is the question's wording, wherever it stands.
fn text_after_key(sections: &[Section]) -> Option<Problem> {
    let mut wording = sections.iter().take_while(|section| !matches!(section.kind, SectionKind::Option(_)));
    wording.find(|section| section.kind == SectionKind::Text)?;
    wording.find(|section| {
        matches!(section.kind, SectionKind::Line("answer" | "explain" | "goal" | "solution"))
    })?;
    let message = "This text comes after the key, but students would see it with the question. Indent it under \
                   explain:, or move it up into the question.";
    Some(wording.find(|section| section.kind == SectionKind::Text)?.body().problem(message))
}

fn unused_lines(sections: &[Section]) -> Vec<Problem> {
    let line = |word| sections.iter().find(|section| section.kind == SectionKind::Line(word));
    let has_tolerance = |answer: &Section| ["±", "+/-", "+-"].iter().any(|sign| answer.head.contains(sign));
    let unused = [
        ("tolerance", line("answer").is_none(), "A tolerance: line needs an answer: line."),
        ("tolerance", line("answer").is_some_and(has_tolerance), "The answer: line has a tolerance already."),
        (
            "solution",
            line("goal").is_none(),
            "A solution: line needs a goal: line. For words, write explain:.",
        ),
    ];
    let unused = unused.into_iter().filter(|&(_, is_unused, _)| is_unused);
    unused.filter_map(|(word, _, message)| Some(Problem::new(line(word)?.line, message))).collect()
}
