//! Every setting and function, once. Checking, completion, hover help and the reference page all read it.

mod data;
mod layers;
mod metrics;
mod optimizers;
mod settings;
mod splitters;

pub use metrics::metric_help;
pub use settings::SETTINGS;

use crate::metrics::Scoring;
use itertools::Itertools;

/// What a function makes, and so where it may stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Source,
    Column,
    Splitter,
    Model,
    Layer,
    Optimizer,
    Select,
    Choice,
}

/// What a setting or a parameter holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Takes {
    Number,
    Flag,
    Text,
    File,
    ColumnName,
    Metric,
    OneOf(&'static [&'static str]),
    Made(Role),
    /// Only its default, since any other value asks for something that foldlab does not do.
    Default,
    /// Anything, since it changes no score.
    Anything,
}

/// A setting, or a parameter of a function.
#[derive(Debug)]
pub struct Slot {
    pub name: &'static str,
    /// As source text. Empty when a value is required.
    pub default: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    /// A parameter answers to these names too. For a setting they are what tutorials call it.
    pub also: &'static [&'static str],
}

#[derive(Debug)]
pub struct Function {
    /// As the settings usually spell it, such as `nn.Linear`.
    pub spelling: &'static str,
    pub role: Role,
    /// In the order of the library that it comes from.
    pub parameters: &'static [Slot],
    pub help: &'static str,
}

/// Words that may stand before a function's name and change nothing.
pub const MODULES: &[&str] = &[
    "pd",
    "pandas",
    "torch",
    "nn",
    "optim",
    "tf",
    "tensorflow",
    "keras",
    "layers",
    "models",
    "optimizers",
    "sklearn",
    "model_selection",
    "feature_selection",
];

/// The tables that come with foldlab.
pub const BUNDLED: &[(&str, &str)] = &[
    ("iris.csv", "150 flowers, sorted by their three species, with four measurements each."),
    ("titanic.csv", "891 passengers and whether each survived, with categories and missing ages."),
    ("diabetes.csv", "442 patients and how far the disease had progressed a year later: a regression."),
    ("faults.csv", "Synthetic: 300 machine parts, of which only 12 are faulty."),
    ("patients.csv", "Synthetic: 60 patients with five visits each, for splitting by group."),
    ("prices.csv", "Synthetic: a price that drifts for 360 days, for splitting by time."),
    ("noise.csv", "Synthetic: 60 rows of 500 dice, and a coin that has nothing to do with them."),
];

/// The settings that may hold a `choice`.
pub const PER_CANDIDATE: &[&str] =
    &["features", "select", "model", "optimizer", "epochs", "batch_size", "early_stopping"];

#[rustfmt::skip]
const CHOICE: Function = entry("choice", Role::Choice, &[slot("options", "", Takes::Number, "The values to try.")],
    "Tries each value on the same folds and compares the scores. It may stand anywhere in features, select, model, optimizer, epochs, batch_size or early_stopping.");

const fn slot(name: &'static str, default: &'static str, takes: Takes, help: &'static str) -> Slot {
    Slot { name, default, takes, help, also: &[] }
}

const fn entry(
    spelling: &'static str,
    role: Role,
    parameters: &'static [Slot],
    help: &'static str,
) -> Function {
    Function { spelling, role, parameters, help }
}

pub fn functions() -> impl Iterator<Item = &'static Function> {
    [data::FUNCTIONS, splitters::FUNCTIONS, layers::FUNCTIONS, optimizers::FUNCTIONS, &[CHOICE]]
        .into_iter()
        .flatten()
}

pub fn function(name: &str) -> Option<&'static Function> {
    functions().find(|function| function.is_named(name))
}

/// Keras's optimizers, which `library` tells from PyTorch's of the same names.
pub fn keras_optimizers() -> impl Iterator<Item = &'static Function> {
    optimizers::KERAS.iter()
}

pub fn keras_optimizer(name: &str) -> Option<&'static Function> {
    keras_optimizers().find(|function| function.is_named(name))
}

pub fn setting(name: &str) -> Option<&'static Slot> {
    SETTINGS.iter().find(|setting| setting.name == name)
}

/// `a, b or c`
pub fn either(words: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    match &words[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

impl Role {
    pub fn functions(self) -> impl Iterator<Item = &'static Function> {
        functions().filter(move |function| function.role == self)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Source => "a source of rows",
            Self::Column => "a column",
            Self::Splitter => "a splitter",
            Self::Model => "a network",
            Self::Layer => "a layer",
            Self::Optimizer => "an optimizer",
            Self::Select => "a way to select inputs",
            Self::Choice => "a choice",
        }
    }

    pub fn hint(self) -> String {
        format!("Use {}.", either(self.functions().map(|function| function.spelling)))
    }
}

impl Takes {
    /// The strings that it accepts, where they can be listed.
    pub fn words(self) -> Vec<String> {
        match self {
            Self::OneOf(words) => words.iter().map(|&word| word.into()).collect(),
            Self::Metric => Scoring::all().map(Scoring::name).collect(),
            _ => Vec::new(),
        }
    }
}

impl Slot {
    const fn also(self, also: &'static [&'static str]) -> Self {
        Self { also, ..self }
    }

    pub fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.also.contains(&name)
    }

    /// Whether a reader has any reason to write it.
    pub fn matters(&self) -> bool {
        !matches!(self.takes, Takes::Default | Takes::Anything)
    }
}

impl Function {
    pub fn name(&self) -> &'static str {
        self.spelling.rsplit_once('.').map_or(self.spelling, |(_, name)| name)
    }

    fn is_named(&self, name: &str) -> bool {
        self.spelling.ends_with(name) && self.name() == name
    }

    pub fn is_keras_optimizer(&self) -> bool {
        self.spelling.starts_with("keras.")
    }

    /// Whether its first parameter collects every positional argument.
    pub fn is_variadic(&self) -> bool {
        matches!(self.role, Role::Model | Role::Choice)
    }

    pub fn parameter(&self, name: &str) -> Option<&'static Slot> {
        self.parameters.iter().find(|parameter| parameter.answers_to(name))
    }

    pub fn signature(&self) -> String {
        let mut shown = self.parameters.iter().filter(|parameter| parameter.matters()).map(|parameter| {
            match parameter.default {
                "" if self.is_variadic() => format!("*{}", parameter.name),
                "" => parameter.name.into(),
                default => format!("{}={default}", parameter.name),
            }
        });
        format!("{}({})", self.spelling, shown.join(", "))
    }
}
