//! The refusals that several splitters share. The caller attaches the span.

use super::fold::Fold;
use super::labels::EncodedLabels;
use super::splitter::Splitter;
use crate::diagnostic::{Diagnostic, Fix, Result, counted, thousands};
use crate::limits;

/// What can be refused without looking at a label.
pub fn check_parameters(splitter: &Splitter, rows: usize) -> Result<()> {
    use Splitter::*;
    let Some(n_splits) = splitter.n_splits() else { return Ok(()) };
    if matches!(splitter, ShuffleSplit { .. } | StratifiedShuffleSplit { .. } | GroupShuffleSplit { .. }) {
        if n_splits == 0 {
            return Err(Diagnostic::new("n_splits=0 makes no folds.").hint("Use n_splits=1 or more."));
        }
    } else if n_splits < 2 {
        return Err(Diagnostic::new(format!("{} needs at least 2 folds, not {n_splits}.", splitter.name()))
            .hint("Five is usual. For a single holdout, use ShuffleSplit(n_splits=1, test_size=0.2)."));
    } else if n_splits > rows {
        return Err(too_few(n_splits, rows, "row"));
    }
    if splitter.repeats() == 0 {
        return Err(Diagnostic::new("n_repeats=0 makes no folds.").hint("Use n_repeats=1 or more."));
    }
    check_size(n_splits as f64 * splitter.repeats() as f64, rows)
}

/// `folds` is a float because a count of combinations can pass any integer type.
pub fn check_size(folds: f64, rows: usize) -> Result<()> {
    let message = if folds > limits::FOLDS as f64 {
        let amount = if folds <= 1e9 { thousands(folds as usize) } else { "over a billion".into() };
        format!("This makes {amount} folds, and the limit is {}.", thousands(limits::FOLDS))
    } else if folds * rows as f64 > limits::LISTED_ROWS as f64 {
        let (folds, most) = (counted(folds as usize, "fold"), thousands(limits::LISTED_ROWS / rows));
        format!("This makes {folds}, and the most for {} is {most}.", counted(rows, "row"))
    } else {
        return Ok(());
    };
    Err(Diagnostic::too_large(message)
        .hint("Each fold trains a model. Five or ten folds are usually enough."))
}

impl Splitter {
    /// scikit-learn lists a fold with an empty side, but cannot train or score it. `setting` holds this splitter.
    pub fn check_sides(&self, folds: &[Fold], setting: &'static str) -> Result<()> {
        let Some(index) = folds.iter().position(|fold| fold.train.is_empty() || fold.validation.is_empty())
        else {
            return Ok(());
        };
        let side = if folds[index].train.is_empty() { "train on" } else { "validate" };
        let mistake = Diagnostic::new(format!("Fold {} has no rows to {side}.", index + 1));
        Err(match *self {
            Self::StratifiedGroupKFold { n_splits, shuffle } => mistake
                .hint("Balancing the classes left it without a group. GroupKFold gives every fold one, and fewer folds may.")
                .fix(Fix::set("Use GroupKFold", setting, Self::GroupKFold { n_splits, shuffle }.to_string())),
            Self::PredefinedSplit { .. } => mistake.hint("Give some rows another fold's number, or -1 so that they always train."),
            _ => mistake.hint("Use fewer folds, so that each has rows on both sides."),
        })
    }
}

pub fn check_classes(classes: &EncodedLabels, folds: usize) -> Result<()> {
    let largest = classes.largest();
    if folds <= largest {
        return Ok(());
    }
    let message = format!(
        "{} stratified folds need a class with {}, and the largest has {}.",
        thousands(folds),
        counted(folds, "row"),
        thousands(largest)
    );
    Err(Diagnostic::new(message)
        .hint(fewer_folds(largest, "Use a splitter that is not stratified, such as KFold.")))
}

pub fn check_groups(groups: &EncodedLabels, folds: usize) -> Result<()> {
    if folds <= groups.count() { Ok(()) } else { Err(too_few(folds, groups.count(), "group")) }
}

fn too_few(folds: usize, available: usize, noun: &str) -> Diagnostic {
    let message =
        format!("{} folds need {}, and {}.", thousands(folds), counted(folds, noun), there_are(available));
    Diagnostic::new(message).hint(fewer_folds(available, &format!("Use data with more {noun}s.")))
}

fn fewer_folds(most: usize, otherwise: &str) -> String {
    if most < 2 { otherwise.into() } else { format!("Set n_splits to at most {}.", thousands(most)) }
}

pub fn there_are(count: usize) -> String {
    format!("there {} {}", if count == 1 { "is" } else { "are" }, thousands(count))
}

pub fn no_classes(splitter: &Splitter) -> Diagnostic {
    let (name, plain) = (splitter.name(), splitter.name().replace("Stratified", ""));
    Diagnostic::new(format!("{name} spreads each class over the folds, and this data has none."))
        .hint(format!("Use {plain}, or name a column of classes: target = category(\"column\")."))
}

pub fn no_groups(splitter: &Splitter) -> Diagnostic {
    Diagnostic::new(format!("{} keeps groups together, and no groups are set.", splitter.name()))
        .hint("Name the table's column that says which rows belong together: groups = \"column\".")
}
