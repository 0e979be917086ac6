//! Reads a text from end to end, and gathers its mistakes without those that only follow from others.

use super::eval::Program;
use super::read;
use super::stray::{added_layers, strays};
use super::syntax::{Body, Class, Statement, statements};
use super::unused::{Unused, meant_setting};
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
    mistakes.append(&mut program.mistakes);
    // Whatever the other mistakes are, one of them may be hiding the data or a use of a choice.
    let hides_data = |statement: &Statement| {
        statement.name().is_some_and(|name| {
            let meant = meant_setting(name, program.value(name).as_ref());
            name == "data" || meant.is_some_and(|setting| setting.name == "data")
        })
    };
    let is_alone = mistakes.is_empty() && unused.is_empty();
    if program.value("data").is_none()
        && (is_alone || mistakes.is_empty() && !statements.iter().any(hides_data))
    {
        mistakes.push(
            Diagnostic::new("The settings have no `data`.")
                .hint("Start with a line such as data = blobs() or data = read_csv(\"iris.csv\").")
                .fix(Fix::set("Add data = blobs()", "data", "blobs()")),
        );
    } else if let Some(span) = program.idle_choice().filter(|_| is_alone) {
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

fn unused(text: &str, statements: &[Statement], program: &Program) -> Vec<Diagnostic> {
    // Another mistake may be why a variable is unread: its name is misspelt, or stands in a broken line.
    let offered = |name: &str| {
        let mut edits =
            program.mistakes.iter().filter_map(|mistake| mistake.fix.as_ref()).flat_map(|fix| &fix.edits);
        edits.any(|edit| matches!(edit, Edit::Replace(_, meant) if meant == name))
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
        let is_loss = ["criterion", "loss"].iter().any(|word| name.starts_with(word));
        (is_loss || program.value(name).is_some()) && !offered(name) && !swallowed(name)
    });
    reported.map(|statement| Unused { text, statements, program, statement }.mistake()).collect()
}
