//! Python that is not `name = value`, and the setting that does its job.

use super::edit::extent;
use super::syntax::{Body, Statement, across, brief};
use super::table;
use super::usage::last_assignment;
use crate::diagnostic::{Diagnostic, Edit, Fix, Span};
use crate::limits;

pub fn strays(text: &str, statements: &[Statement]) -> Vec<Diagnostic> {
    let strays =
        statements.iter().filter(|line| matches!(line.body, Body::Other) && added_layer(line).is_none());
    strays
        .take(limits::MISTAKES)
        .map(|statement| stray(text, statement))
        .chain(added_layers(text, statements))
        .collect()
}

fn stray(text: &str, statement: &Statement) -> Diagnostic {
    let (span, tokens) = (statement.span(), &statement.tokens);
    let line = text[span.start..span.end].lines().next().unwrap_or_default();
    let mistake = Diagnostic::new(format!("`{}` is not a setting.", brief(line))).at(span);
    let words: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    match words[..] {
        [name, ":" | "==", _, ..] if table::setting(name).is_some() && words.get(3) != Some(&"=") => {
            let between = Span { start: tokens[0].span.end, end: tokens[2].span.start };
            mistake.hint("A setting is written with one `=`.").fix(Fix::replace(
                "Change to =",
                between,
                " = ",
            ))
        }
        [.., "manual_seed" | "seed" | "set_seed", "(", seed, ")"] => {
            let fix = match seed.parse::<u32>() {
                Ok(seed) => Fix::set(format!("Change to seed = {seed}"), "seed", seed.to_string()),
                Err(_) => Fix { label: "Remove the line".into(), edits: Vec::new() },
            };
            let edits = [fix.edits, vec![Edit::Replace(extent(text, statement), String::new())]].concat();
            mistake.hint("The `seed` setting fixes everything that is random.").fix(Fix { edits, ..fix })
        }
        ["print", ..] => mistake.hint("Run prints the folds and the scores by itself.").fix(Fix::replace(
            "Remove the line",
            extent(text, statement),
            "",
        )),
        [_, ".", "compile" | "fit", ..] => mistake.hint(
            "Run does the training. Give optimizer, epochs and batch_size a line each, as in epochs = 20.",
        ),
        _ => mistake.hint("Each line is written `name = value`, as in epochs = 20. A comment starts with #."),
    }
}

/// The layer of a Keras line such as `model.add(Dense(8))`.
fn added_layer(statement: &Statement) -> Option<Span> {
    match &statement.tokens[..] {
        [model, dot, add, opening, layer @ .., closing]
            if [model, dot, add, opening, closing].map(|token| token.text)
                == ["model", ".", "add", "(", ")"] =>
        {
            Some(across(layer.first()?.span, layer.last()?.span))
        }
        _ => None,
    }
}

/// One message for all the `model.add(...)` lines. Its fix lists their layers where the last of them stood.
pub fn added_layers(text: &str, statements: &[Statement]) -> Option<Diagnostic> {
    let adds: Vec<(&Statement, Span)> =
        statements.iter().filter_map(|line| Some((line, added_layer(line)?))).collect();
    let ((last, _), others) = adds.split_last()?;
    let mistake = Diagnostic::new("The settings cannot add to a model line by line.")
        .hint("List the layers in the model itself: model = Sequential([Dense(16), Dense(3)]).")
        .at(adds[0].0.span());
    let is_empty = |model: &&Statement| {
        model.tokens.iter().rev().take(3).map(|token| token.text).eq([")", "(", "Sequential"])
    };
    let Some(empty) = last_assignment(statements, "model").filter(is_empty) else { return Some(mistake) };
    let layers: String =
        adds.iter().map(|(_, layer)| format!("    {},\n", &text[layer.start..layer.end])).collect();
    let removed = others.iter().map(|(line, _)| *line).chain([empty]);
    let mut edits: Vec<Edit> = removed.map(|line| Edit::Replace(extent(text, line), String::new())).collect();
    edits.push(Edit::Replace(last.span(), format!("model = Sequential([\n{layers}])")));
    Some(mistake.fix(Fix { label: "List the layers".into(), edits }))
}
