//! What the candidates share is written once, and what sets them apart becomes a field of each.

use super::checked::CheckedCandidate;
use super::python::{call, stacked, string};
use serde::Serialize;

/// Each list of values that it takes has one for each candidate.
pub struct Hyperparameters {
    constants: Vec<String>,
    definitions: Vec<String>,
    fields: Vec<String>,
    /// What each candidate is constructed from.
    arguments: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub struct Declarations {
    compares: bool,
    constants: Vec<String>,
    fields: Vec<String>,
    definitions: String,
}

impl Hyperparameters {
    pub fn new(candidates: &[CheckedCandidate]) -> Self {
        let arguments = candidates.iter().map(|one| vec![string(&one.settings.label)]).collect();
        Self { constants: vec![], definitions: vec![], fields: vec![], arguments }
    }

    /// Defines each different value once, numbered if there are several, and gives each candidate's name.
    pub fn define(&mut self, stem: &str, values: &[String], spell: fn(&str, &str) -> String) -> Vec<String> {
        let (mut known, is_shared) = (Vec::new(), are_alike(values));
        let mut names = Vec::new();
        for value in values {
            let place = known.iter().position(|&other| other == value).unwrap_or(known.len());
            let name = if is_shared { stem.into() } else { format!("{stem}_{}", place + 1) };
            if place == known.len() {
                known.push(value);
                self.definitions.push(spell(&name, value));
            }
            names.push(name);
        }
        names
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
        format!("recipe.{name}")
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
        let Self { constants, mut definitions, fields, arguments } = self;
        let compares = arguments.len() > 1;
        if compares {
            let candidates: Vec<String> = arguments.iter().map(|one| call("Recipe", one)).collect();
            definitions.push(format!("CANDIDATES = {}", stacked("[", &candidates, "]")));
        }
        Declarations { compares, constants, fields, definitions: definitions.join("\n").trim_end().into() }
    }
}

pub fn are_alike(values: &[String]) -> bool {
    values.iter().all(|value| *value == values[0])
}
