//! What a model declares about itself, and a model with the arguments that the settings gave it.

use crate::diagnostic::quoted;
use crate::estimator::Estimator;
use crate::signature::Function;
use itertools::Itertools;
use std::fmt;
use std::rc::Rc;

/// All that the settings, the editor, the export and the manual know of a model.
#[derive(Debug)]
pub struct ModelKind {
    /// scikit-learn's name, parameters and defaults. The settings check each argument by what its slot takes.
    pub function: Function,
    /// Where Python imports it from.
    pub module: &'static str,
    pub predicts: Predicts,
    pub estimator: fn(&Configured) -> Rc<dyn Estimator>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicts {
    Classes,
    Amounts,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Configured {
    pub kind: &'static ModelKind,
    /// One for each parameter that can change the result, by its name.
    pub arguments: Vec<(&'static str, ArgumentValue)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ArgumentValue {
    Flag(bool),
    Number(f64),
    Word(String),
}

impl ModelKind {
    pub fn name(&self) -> &'static str {
        self.function.name()
    }
}

impl PartialEq for ModelKind {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Configured {
    pub fn estimator(&self) -> Rc<dyn Estimator> {
        (self.kind.estimator)(self)
    }

    /// The call that makes it in Python, without the arguments that have their defaults.
    pub fn python(&self) -> String {
        let default = |name| self.kind.function.parameter(name).map(|slot| slot.default);
        let written = self.arguments.iter().map(|(name, argument)| (name, argument.to_string()));
        let changed = written.filter(|(name, source)| default(name) != Some(source));
        format!(
            "{}({})",
            self.kind.name(),
            changed.map(|(name, source)| format!("{name}={source}")).join(", ")
        )
    }

    /// Panics unless the model declares a flag of this name.
    pub fn flag(&self, name: &str) -> bool {
        let Some(&ArgumentValue::Flag(flag)) = self.argument(name) else {
            panic!("no flag {name} is declared")
        };
        flag
    }

    /// Panics unless the model declares a number of this name.
    pub fn number(&self, name: &str) -> f64 {
        let Some(&ArgumentValue::Number(number)) = self.argument(name) else {
            panic!("no number {name} is declared")
        };
        number
    }

    fn argument(&self, name: &str) -> Option<&ArgumentValue> {
        self.arguments.iter().find(|(declared, _)| *declared == name).map(|(_, argument)| argument)
    }
}

/// As Python writes it.
impl fmt::Display for ArgumentValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => f.write_str(if *flag { "True" } else { "False" }),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Word(word) => f.write_str(&quoted(word)),
        }
    }
}
