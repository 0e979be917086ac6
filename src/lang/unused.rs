//! A variable that nothing reads is a mistake, since the run would not be the one that the reader wrote.

use super::edit::extent;
use super::eval::{Bound, Kind, Program, Value, default};
use super::read::named_optimizer;
use super::syntax::{Statement, brief};
use super::table::{self, Role, SETTINGS, Slot, Takes};
use super::usage::{last_assignment, mentions};
use crate::diagnostic::{Diagnostic, Edit, Fix, nearest};

const FOLD_COUNTS: &[&str] =
    &["k", "folds", "n_folds", "num_folds", "k_folds", "kfolds", "nfolds", "splits", "num_splits"];

/// What tutorials call their loss. Such a line is best removed, whatever it holds.
pub const LOSS_NAMES: &[&str] = &["criterion", "loss", "loss_fn", "loss_function"];

pub struct Unused<'t, 'a> {
    pub text: &'a str,
    pub statements: &'t [Statement<'a>],
    pub program: &'t Program<'t, 'a>,
    pub statement: &'t Statement<'a>,
}

/// The setting that a variable was meant to be, going by what it holds and by the names that tutorials use.
pub fn meant_setting(name: &str, value: Option<&Value>) -> Option<&'static Slot> {
    let name = name.to_lowercase();
    let holds = |setting: &Slot| match (setting.takes, value) {
        (Takes::Made(role), Some(value)) => role != Role::Column && value.call(role).is_some(),
        _ => false,
    };
    let by_name = SETTINGS.iter().find(|setting| setting.answers_to(&name));
    let is_inner = |setting: &&Slot| setting.name == "inner_cv" && name.contains("inner") && holds(setting);
    by_name
        .or_else(|| SETTINGS.iter().find(is_inner))
        .or_else(|| SETTINGS.iter().find(|setting| holds(setting)))
}

impl Unused<'_, '_> {
    fn name(&self) -> &str {
        self.statement.tokens[0].text
    }

    fn source(&self) -> &str {
        let span = self.statement.value_span();
        &self.text[span.start..span.end]
    }

    fn assignments(&self) -> impl Iterator<Item = &Statement<'_>> {
        self.statements.iter().filter(|line| line.name() == Some(self.name()))
    }

    fn last_reader(&self) -> Option<&Statement<'_>> {
        self.statements.iter().rfind(|line| mentions(line).any(|token| token.text == self.name()))
    }

    pub fn mistake(&self) -> Diagnostic {
        let name = brief(self.name());
        let value = self.program.value(self.name());
        let misspelt =
            || nearest(&name, SETTINGS.iter().map(|setting| setting.name)).and_then(table::setting);
        let (hint, fix) = self
            .as_too_late()
            .or_else(|| self.as_argument_of("cv").filter(|_| name == "random_state"))
            .or_else(|| meant_setting(&name, value.as_ref()).map(|setting| self.as_setting(setting.name)))
            .or_else(|| {
                ["optimizer", "cv", "select", "data"]
                    .into_iter()
                    .find_map(|setting| self.as_argument_of(setting))
            })
            .or_else(|| misspelt().map(|setting| self.as_setting(setting.name)))
            .unwrap_or_else(|| self.as_nothing());
        Diagnostic::new(format!("`{name}` is never used, so it would change nothing."))
            .hint(hint)
            .at(self.statement.tokens[0].span)
            .fix(fix)
    }

    fn removal(&self, statement: &Statement) -> Edit {
        Edit::Replace(extent(self.text, statement), String::new())
    }

    /// Removes it, with the earlier values of its name that nothing reads either.
    fn removals(&self) -> Vec<Edit> {
        let reader = self.last_reader().map(Statement::span);
        let is_unread = |line: &&Statement| reader.is_none_or(|reader| reader.start <= line.span().start);
        self.assignments().filter(is_unread).map(|line| self.removal(line)).collect()
    }

    fn as_nothing(&self) -> (String, Fix) {
        let hint = match LOSS_NAMES.contains(&self.name()) {
            true => "foldlab picks the loss that suits the target.",
            false => "It is not a setting. Use it in a setting below this line, or remove it.",
        };
        (hint.into(), Fix { label: "Remove the line".into(), edits: self.removals() })
    }

    /// The lines that read the variable come above this value, so it takes the place of the one that they saw.
    fn as_too_late(&self) -> Option<(String, Fix)> {
        let reader = self.last_reader()?.span();
        let seen = self.assignments().filter(|line| line.span().start < reader.start).last()?;
        let hint = "The lines above it have used the earlier value already.".into();
        if mentions(self.statement).next().is_some() {
            return Some((hint, self.as_nothing().1));
        }
        let edits = [self.removals(), vec![Edit::Replace(seen.value_span(), self.source().into())]].concat();
        Some((hint, Fix { label: "Move this value up".into(), edits }))
    }

    /// Renames it. Where the setting is there already, this line takes its place.
    fn as_setting(&self, setting: &str) -> (String, Fix) {
        let mut edits = vec![Edit::Replace(self.statement.tokens[0].span, setting.into())];
        let feeds_on_it = mentions(self.statement).any(|token| token.text == setting);
        let is_replaced = |line: &&Statement| {
            line.name() == Some(setting) && (!feeds_on_it || line.span().start > self.statement.span().start)
        };
        edits.extend(self.statements.iter().filter(is_replaced).map(|line| self.removal(line)));
        let label =
            if edits.len() > 1 { format!("Use it as {setting}") } else { format!("Rename it to {setting}") };
        let runs = self.statements.iter().flat_map(|line| line.tokens.windows(3));
        let owners =
            runs.filter(|run| run.iter().map(|token| token.text).eq([self.name(), ".", "parameters"]));
        edits.extend(owners.map(|run| Edit::Replace(run[0].span, setting.into())));
        // Its own earlier values would be left unused in their turn.
        edits.extend(self.removals().into_iter().filter(|edit| *edit != self.removal(self.statement)));
        (format!("foldlab reads this from the setting `{setting}`."), Fix { label, edits })
    }

    /// Passes it to the function that a setting calls, if that has a parameter of its name.
    fn as_argument_of(&self, setting: &'static str) -> Option<(String, Fix)> {
        let value = self.program.value(setting)?;
        // A setting that is not written as a call has to be written out first.
        let stand_in = match (&value.kind, setting) {
            (Kind::Text(name), "optimizer") => named_optimizer(name),
            (_, "optimizer") if value.span.is_none() => Some(table::setting(setting)?.default),
            (Kind::None, "cv") if self.program.is_set("order_by") => Some("TimeSeriesSplit()"),
            (Kind::None, "cv") if self.program.is_set("groups") => Some("GroupKFold()"),
            (Kind::None, "cv") => Some("KFold(n_splits=5, shuffle=True)"),
            _ => None,
        };
        let written = stand_in.and_then(default).unwrap_or(value);
        let Kind::Call(call) = &written.kind else { return None };
        let name = self.name().to_lowercase();
        let parameter =
            if setting == "cv" && FOLD_COUNTS.contains(&name.as_str()) { "n_splits" } else { &name };
        let parameter = call.function.parameter(parameter).filter(|parameter| parameter.matters())?.name;
        let unshuffled =
            |bound: &Bound| bound.slot.name == "shuffle" && !matches!(bound.value.kind, Kind::Bool(true));
        if parameter == "random_state" && (stand_in.is_some() || call.arguments.iter().any(unshuffled)) {
            return None;
        }
        let destination = match stand_in {
            Some(_) => last_assignment(self.statements, setting).map(Statement::span),
            None => written.span,
        };
        let mut edits = Vec::new();
        let source = if destination.is_none_or(|call| call.start > self.statement.span().end) {
            self.name()
        } else if mentions(self.statement).next().is_none() {
            edits = self.removals();
            self.source()
        } else {
            return None;
        };
        edits.push(match (stand_in, call.giving(parameter, source)) {
            (Some(call), Edit::Replace(span, argument)) => {
                Edit::Set(setting, [&call[..span.start], &argument, &call[span.end..]].concat())
            }
            (_, edit) => edit,
        });
        let function = call.function.spelling;
        let hint = format!(
            "To take effect it has to go into `{setting}`, as in {function}({parameter}={}).",
            brief(source)
        );
        Some((hint, Fix { label: format!("Pass it to {function}"), edits }))
    }
}
