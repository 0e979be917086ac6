//! What evaluation remembers from one statement to the next, and what it says of a name that it lacks.

use super::arithmetic::too_many_items;
use super::choices::{Choices, Reach};
use super::lookup::{did_you_mean, uncalled};
use super::value::Value;
use crate::diagnostic::{Diagnostic, Fix, Result, nearest, quoted};
use crate::limits;
use crate::settings::library::Libraries;
use crate::settings::syntax::{Expr, Statement, brief};
use crate::settings::table::{self, Role, Slot, Takes};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default)]
pub struct Held {
    /// `None` where it depends on a mistake.
    pub value: Option<Value>,
    /// The choices that it depends on.
    pub reach: Reach,
}

#[derive(Default)]
pub struct Memory<'a> {
    /// The names set so far.
    pub names: BTreeMap<&'a str, Held>,
    /// The names set anywhere in the text.
    pub assigned: BTreeSet<&'a str>,
    pub choices: Choices,
    pub libraries: Libraries,
    /// The tables that the text takes columns from, as in `df["age"]`.
    pub tables: Vec<Value>,
    /// What list arithmetic, `*layers` and further candidates have multiplied the text into.
    copied: usize,
    unknown_names: usize,
}

impl<'a> Memory<'a> {
    pub fn new(statements: &[Statement<'a>]) -> Self {
        let assigned = statements.iter().filter_map(Statement::name).collect();
        Self { assigned, libraries: Libraries::new(statements), ..Self::default() }
    }

    /// Counts items against the limit before they are copied.
    pub fn copy(&mut self, items: usize) -> Result<()> {
        self.copied = self.copied.saturating_add(items);
        if self.copied > limits::LIST_ITEMS { Err(too_many_items()) } else { Ok(()) }
    }

    /// `place` is the setting or parameter that the name stands in.
    pub fn unknown(&mut self, name: &str, expr: &Expr, place: Option<&Slot>) -> Diagnostic {
        let shown = brief(name);
        let mistake = Diagnostic::new(format!("`{shown}` has no value here."));
        if self.assigned.contains(name) {
            return mistake.hint(format!("Set `{shown}` on a line above this one."));
        }
        let is_text = place.is_some_and(|slot| match slot.takes {
            Takes::Made(Role::Column) | Takes::ColumnName => true,
            takes => takes.words().iter().any(|word| word == name),
        });
        // The search is slow in a long text, and only the first few mistakes are shown.
        self.unknown_names += 1;
        let known = self.names.keys().copied().take_while(|_| self.unknown_names <= limits::MISTAKES);
        // A column may well resemble a setting, as `Target` does.
        let known = known.filter(|known| !is_text || table::setting(known).is_none());
        match (uncalled(expr), nearest(&shown, known.chain(["True", "False", "None"]))) {
            (Some(uncalled), _) if !is_text => uncalled,
            (_, Some(meant))
                if !is_text || self.names.contains_key(meant) || meant.eq_ignore_ascii_case(name) =>
            {
                did_you_mean(mistake, Some(expr.span), meant)
            }
            _ if is_text => {
                mistake.hint("Text goes in quotes.").fix(Fix::replace("Add quotes", expr.span, quoted(name)))
            }

            _ => mistake.hint("Set it on a line above this one, or put it in quotes if it is text."),
        }
    }
}
