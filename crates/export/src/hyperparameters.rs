//! What the candidates share is written once, and what sets them apart becomes a field of each.

use super::checked::CheckedCandidate;
use super::python::{call, indented, stacked, string};
use serde::Serialize;

/// Each list of values that it takes has one for each candidate.
pub struct Hyperparameters {
    constants: Vec<String>,
    functions: Vec<String>,
    objects: Vec<String>,
    fields: Vec<String>,
    /// What each candidate is constructed from.
    arguments: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub struct Declarations {
    compares: bool,
    constants: Vec<String>,
    fields: Vec<String>,
    functions: Vec<String>,
    objects: Vec<String>,
}

impl Hyperparameters {
    pub fn new(candidates: &[CheckedCandidate]) -> Self {
        let arguments = candidates.iter().map(|one| vec![string(&one.settings.label)]).collect();
        Self { constants: vec![], functions: vec![], objects: vec![], fields: vec![], arguments }
    }

    /// Defines a function of `inputs` for each different body, and gives each candidate's name for it.
    pub fn functions(&mut self, stem: &str, bodies: &[String]) -> Vec<String> {
        let spell = |name: &str, body: &str| format!("def {name}(inputs):\n    return {}", indented(body));
        define(stem, bodies, &mut self.functions, spell)
    }

    /// Defines a variable for each different value, and gives each candidate's name for it.
    pub fn objects(&mut self, stem: &str, values: &[String]) -> Vec<String> {
        define(stem, values, &mut self.objects, |name, value| format!("{name} = {value}"))
    }

    /// What to write where the value is needed: itself, or the field that holds each candidate's.
    pub fn field(&mut self, name: &str, kind: &str, values: &[String]) -> String {
        if are_alike(values) {
            return values[0].clone();
        }
        self.fields.push(format!("{name}: {kind}"));
        for (arguments, value) in self.arguments.iter_mut().zip(values) {
            arguments.push(format!("{name}={value}"));
        }
        format!("candidate.{name}")
    }

    /// As `field`, but a shared value is a constant at the top of the script.
    pub fn constant(&mut self, name: &str, kind: &str, values: &[String]) -> String {
        if !are_alike(values) {
            return self.field(name, kind, values);
        }
        let name = name.to_ascii_uppercase();
        self.constants.push(format!("{name} = {}", values[0]));
        name
    }

    pub fn declarations(self) -> Declarations {
        let Self { constants, functions, mut objects, fields, arguments } = self;
        let compares = arguments.len() > 1;
        if compares {
            let candidates: Vec<String> = arguments.iter().map(|one| call("Candidate", one)).collect();
            objects.push(format!("CANDIDATES = {}", stacked("[", &candidates, "]")));
        }
        Declarations { compares, constants, fields, functions, objects }
    }
}

/// The names are numbered if there are several.
fn define(
    stem: &str,
    values: &[String],
    definitions: &mut Vec<String>,
    spell: fn(&str, &str) -> String,
) -> Vec<String> {
    let (mut known, is_shared) = (Vec::new(), are_alike(values));
    let mut names = Vec::new();
    for value in values {
        let place = known.iter().position(|&other| other == value).unwrap_or(known.len());
        let name = if is_shared { stem.into() } else { format!("{stem}_{}", place + 1) };
        if place == known.len() {
            known.push(value);
            definitions.push(spell(&name, value));
        }
        names.push(name);
    }
    names
}

pub fn are_alike(values: &[String]) -> bool {
    values.iter().all(|value| *value == values[0])
}
