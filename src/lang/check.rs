//! Reads a text from end to end, and gathers its mistakes without those that only follow from others.

use super::eval::Program;
use super::read;
use super::stray::{added_layers, strays};
use super::syntax::{Body, Class, Statement, statements};
use super::unused::{LOSS_NAMES, Unused};
use super::usage::unread;
use crate::diagnostic::{Diagnostic, Edit, Fix};
use crate::experiment::Settings;
use crate::limits;

pub fn check(text: &str) -> Result<Settings, Vec<Diagnostic>> {
    let statements = statements(text);
    let mut program = Program::new(&statements);
    let unused = unused(text, &statements, &program);
    let settings = read::settings(&mut program);
    let mut mistakes = strays(text, &statements);
    if added_layers(text, &statements).is_some() {
        // The model is empty only because its layers are on lines of their own.
        let model = program.value("model").map(|model| model.span);
        program.mistakes.retain(|mistake| Some(mistake.span) != model);
    }
    let is_reported =
        |line: &&Statement| unused.iter().any(|mistake| mistake.span == Some(line.tokens[0].span));
    for loss in statements.iter().filter(|line| LOSS_NAMES.contains(&line.tokens[0].text)).filter(is_reported)
    {
        // Its one message says to remove the line, so what it calls does not matter.
        let line = loss.span();
        program
            .mistakes
            .retain(|mistake| mistake.span.is_none_or(|span| span.start < line.start || span.end > line.end));
    }
    mistakes.append(&mut program.mistakes);
    // These two would only follow from another mistake, if there is one.
    if mistakes.is_empty() && program.value("data").is_none() && !offers(&unused, "data") {
        mistakes.push(
            Diagnostic::new("The settings have no `data`.")
                .hint("Start with a line such as data = blobs() or data = read_csv(\"iris.csv\").")
                .fix(Fix::set("Add data = blobs()", "data", "blobs()")),
        );
    } else if mistakes.is_empty()
        && unused.is_empty()
        && let Some(span) = program.idle_choice()
    {
        let hint =
            "A later line replaces it, so every candidate would be the same. Remove one of the two lines.";
        mistakes.push(Diagnostic::new("This choice is never used.").hint(hint).at(span));
    }
    mistakes.extend(unused);
    mistakes.sort_by_key(|mistake| mistake.span.map(|span| span.start));
    mistakes.dedup_by_key(|mistake| mistake.span);
    mistakes.truncate(limits::MISTAKES);
    settings.filter(|_| mistakes.is_empty()).ok_or(mistakes)
}

/// Whether a fix for one of the mistakes would write this name.
fn offers(mistakes: &[Diagnostic], name: &str) -> bool {
    let mut edits = mistakes.iter().flat_map(|mistake| &mistake.fixes).flat_map(|fix| &fix.edits);
    edits.any(|edit| matches!(edit, Edit::Replace(_, meant) if meant == name))
}

/// Leaves out a variable that is unread because of another mistake: its name is misspelt, or is
/// used too early, or stands in a broken line.
fn unused(text: &str, statements: &[Statement], program: &Program) -> Vec<Diagnostic> {
    let blamed = |name: &str| {
        let mut spans = program.mistakes.iter().filter_map(|mistake| mistake.span);
        offers(&program.mistakes, name) || spans.any(|span| text.get(span.start..span.end) == Some(name))
    };
    let swallowed = |name: &str| {
        let broken = statements
            .iter()
            .filter(|statement| matches!(statement.body, Body::Other | Body::Assignment(Err(_))));
        broken.flat_map(|statement| &statement.tokens).any(|token| match token.class {
            Class::Text { .. } => token.text.contains(name),
            _ => token.text == name,
        })
    };
    let unread = unread(statements, &|_| false).into_iter().take(limits::MISTAKES);
    let reported = unread.filter(|statement| {
        let name = statement.tokens[0].text;
        (LOSS_NAMES.contains(&name) || program.value(name).is_some()) && !blamed(name) && !swallowed(name)
    });
    reported.map(|statement| Unused { text, statements, program, statement }.mistake()).collect()
}
