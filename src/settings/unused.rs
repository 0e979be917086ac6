//! A variable that nothing reads. It is a mistake where it was meant to take effect, since the run would not be
//! the one that the reader wrote. Where a later line writes the value out, that line wins.

use super::edit::extent;
use super::eval::{Bound, Kind, Program, Value, default};
use super::read::{named_optimizer, registered_kind};
use super::syntax::{Statement, brief};
use super::table::{self, FOR_NETWORKS, Function, Role, SETTINGS, Slot, Takes};
use super::usage::{last_assignment, mentions};
use crate::diagnostic::{Diagnostic, Edit, Fix, Note, Span, nearest};
use crate::split::DEFAULT_FOLDS;

const FOLD_COUNTS: &[&str] = &[
    "k",
    "n_splits",
    "folds",
    "n_folds",
    "num_folds",
    "k_folds",
    "kfolds",
    "nfolds",
    "splits",
    "num_splits",
];

/// What tutorials call their loss. Such a line is best removed, whatever it holds.
pub const LOSS_NAMES: &[&str] = &["criterion", "loss", "loss_fn", "loss_function"];

pub enum Verdict {
    Mistake(Diagnostic),
    Harmless(Note),
}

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

fn misspelt_setting(name: &str) -> Option<&'static str> {
    nearest(name, SETTINGS.iter().map(|setting| setting.name))
}

/// Whether its name alone suggests that a variable was meant to take effect.
pub fn resembles_setting(name: &str) -> bool {
    let is_parameter = table::functions().any(|function| function.parameter(name).is_some());
    is_parameter || meant_setting(name, None).is_some() || misspelt_setting(&brief(name)).is_some()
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

    pub fn verdict(&self) -> Verdict {
        let name = brief(self.name());
        let value = self.program.value(self.name());
        let is_empty = value.as_ref().is_some_and(|value| value.items().is_empty());
        let misspelt = misspelt_setting(&name).filter(|setting| !is_empty && self.applies(setting));
        let mistake = |(hint, fix): (String, Fix)| {
            let message = format!("`{name}` is never used, so it would change nothing.");
            Verdict::Mistake(Diagnostic::new(message).hint(hint).at(self.statement.tokens[0].span).fix(fix))
        };
        let unless_written = |winner: Option<String>, hint_and_fix| match winner {
            Some(winner) => self.note(&format!("`{name}` is not used: the run has {winner}.")),
            None => mistake(hint_and_fix),
        };
        let argument = |setting| {
            self.as_argument_of(setting)
                .map(|hint_and_fix| unless_written(self.winning_argument(setting), hint_and_fix))
        };
        let meant = || {
            let setting =
                meant_setting(&name, value.as_ref()).filter(|setting| self.applies(setting.name))?.name;
            Some(unless_written(self.winning_setting(setting), self.as_setting(setting)))
        };
        let fold_count = || {
            let in_force = match self.program.value("cv")?.kind {
                Kind::None => DEFAULT_FOLDS.to_string(),
                Kind::Int(folds) => folds.to_string(),
                _ => return None,
            };
            let same = self.value().filter(|folds| *folds == in_force).map(|folds| format!("{folds} folds"));
            let winner = self.winning_setting("cv").or(same);
            self.counts_folds().then(|| unless_written(winner, self.as_setting("cv")))
        };
        self.as_too_late()
            .map(mistake)
            .or_else(|| argument("cv").filter(|_| name == "random_state"))
            .or_else(meant)
            .or_else(fold_count)
            .or_else(|| {
                ["model", "optimizer", "cv", "select", "data"]
                    .into_iter()
                    .filter(|setting| self.applies(setting))
                    .find_map(argument)
            })
            .or_else(|| misspelt.map(|setting| mistake(self.as_setting(setting))))
            .unwrap_or_else(|| match LOSS_NAMES.contains(&self.name()) {
                true => mistake(("foldlab picks the loss that suits the target.".into(), self.removing())),
                false => self
                    .note(&format!("`{name}` is not a setting and no setting uses it, so it has no effect.")),
            })
    }

    /// False for a network's setting where the model is certainly not a network.
    fn applies(&self, setting: &str) -> bool {
        let model = self.program.value("model").filter(|model| registered_kind(model).is_some());
        model.is_none() || !FOR_NETWORKS.contains(&setting) || self.program.choice_in("model").is_some()
    }

    fn note(&self, message: &str) -> Verdict {
        let fix = Fix { label: format!("Remove {}", brief(self.name())), edits: self.removals() };
        Verdict::Harmless(Note::new("unused_variable", message).fix(fix))
    }

    /// The setting as a later line gives it.
    fn winning_setting(&self, setting: &str) -> Option<String> {
        let line = last_assignment(self.statements, setting)?.value_span();
        let written = || format!("{setting} = {}", brief(&self.text[line.start..line.end]));
        (line.start > self.statement.span().end).then(written)
    }

    /// The argument of its name, where a later line gives it or it has this value anyway.
    fn winning_argument(&self, setting: &str) -> Option<String> {
        let value = self.program.value(setting)?;
        let Kind::Call(call) = &value.kind else { return None };
        let parameter = self.parameter(call.function, setting)?;
        let bound = call.arguments.iter().find(|bound| bound.slot.name == parameter)?;
        let is_later = |span: &Span| value.span.is_some() && span.start > self.statement.span().end;
        let shown = match bound.written.filter(is_later) {
            Some(span) => brief(&self.text[span.start..span.end]),
            None => Some(bound.value.brief()).filter(|given| Some(given) == self.value().as_ref())?,
        };
        Some(format!("{parameter}={shown}"))
    }

    fn value(&self) -> Option<String> {
        self.program.value(self.name()).map(|value| value.brief())
    }

    fn counts_folds(&self) -> bool {
        FOLD_COUNTS.contains(&self.name().to_lowercase().as_str())
    }

    /// The parameter that it is named after.
    fn parameter(&self, function: &Function, setting: &str) -> Option<&'static str> {
        let name = self.name().to_lowercase();
        let name = if setting == "cv" && self.counts_folds() { "n_splits" } else { &name };
        function
            .parameter(name)
            .filter(|parameter| parameter.matters() && !function.is_variadic())
            .map(|parameter| parameter.name)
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

    fn removing(&self) -> Fix {
        Fix { label: "Remove the line".into(), edits: self.removals() }
    }

    /// The lines that read the variable come above this value, so it takes the place of the one that they saw.
    fn as_too_late(&self) -> Option<(String, Fix)> {
        let reader = self.last_reader()?.span();
        let seen = self.assignments().filter(|line| line.span().start < reader.start).last()?;
        let hint = "The lines above it have used the earlier value already.".into();
        if mentions(self.statement).next().is_some() {
            return Some((hint, self.removing()));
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
            _ => None,
        };
        let written = stand_in.and_then(default).unwrap_or(value);
        let Kind::Call(call) = &written.kind else { return None };
        let parameter = self.parameter(call.function, setting)?;
        let unshuffled =
            |bound: &Bound| bound.slot.name == "shuffle" && !matches!(bound.value.kind, Kind::Bool(true));
        if parameter == "random_state" && call.arguments.iter().any(unshuffled) {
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
